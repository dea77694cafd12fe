from cardjudge import testing

TOO_DEAR = "(4,0,0,0)(60_A_30_B)(0,0,0,0)\n"


class RefereeTest(testing.SolutionTest):
    problem = "musala_stocks"

    def test_an_illegal_move_is_an_answer_with_an_explanation(self):
        self.assert_answer(TOO_DEAR * 2, "illegal turn 1 player 1 no-cash\n")
        self.assertEqual(
            self.solve(TOO_DEAR).stderr,
            "musala_stocks: line 1: illegal move: the trade costs 400 but the player has 300\n",
        )

    def test_moves_after_an_illegal_one_are_still_parsed(self):
        result = self.solve(TOO_DEAR + "(0,0,0,0)(60_A_30_E)(0,0,0,0)\n")
        self.assert_exit(result, 2)
        self.assertIn("line 2: '60_A_30_E' is not a card", result.stderr)
