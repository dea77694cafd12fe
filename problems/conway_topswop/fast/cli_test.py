from cardjudge import testing


class TraceTest(testing.SolutionTest):
    problem = "conway_topswop"

    def test_cards_are_spelled_as_typed(self):
        self.assert_answer('{03, "т", 2}\na\n', "03 т 2\n2 т 03\nт 2 03\n2\na\n0\n", "--trace")

    def test_a_plain_deck_is_traced_too(self):
        self.assert_answer("2 1\n", "2 1\n1 2\n1\n", "--trace")

    def test_a_bad_deck_prints_no_trace(self):
        self.assertEqual(self.solve("2 2\n", "--trace").stdout, "")
