from cardjudge import testing

HAND = "1 2 3 4 5 6 7 8 9 10 11 12 13\n"


class BridgeTest(testing.SolutionTest):
    problem = "bridgepts"

    def test_the_heading_may_only_come_first(self):
        self.assert_answer("\n# hands\nHAND\n" + HAND, "19\n")
        self.assert_malformed(HAND + "hand\n", 2, "'hand' is not a card")
        self.assert_malformed("hand\nhand\n", 2, "'hand' is not a card")
