from cardjudge import testing


class NoteTest(testing.SolutionTest):
    problem = "blackjack_odds"

    def test_only_the_first_cyrillic_t_gets_a_note(self):
        result = self.solve("dealer 6 T\ndealer 6 Т\ndealer 6 т\n")
        self.assertEqual(result.stdout, self.solve("dealer 6 10\ndealer 6 A\ndealer 6 A\n").stdout)
        self.assertRegex(result.stderr, r"\Ablackjack_odds: line 2: note: .* an ace.*\n\Z")
