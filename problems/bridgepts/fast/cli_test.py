from cardjudge import testing

HAND = "1 2 3 4 5 6 7 8 9 10 11 12 13\n"


class BridgeTest(testing.SolutionTest):
    problem = "bridgepts"

    def test_the_heading_may_only_come_first(self):
        self.assert_answer("\n# hands\nHAND\n" + HAND, "19\n")
        self.assert_malformed(HAND + "hand\n", 2, "'hand' is not a card")
        self.assert_malformed("hand\nhand\n", 2, "'hand' is not a card")

    def test_a_hand_as_players_write_it(self):
        for text in ("AKQ2.T98..765432", "2qka.8910.-.234567", '"AKQ2.T98..765432";;\r\n'):
            self.assert_answer(text, "12\n")
        self.assert_answer(f"...AKQJT98765432\n{HAND}A.K.Q.JT98765432\n", "19\n19\n16\n")

    def test_faults_in_such_a_hand(self):
        causes = {
            "AKQ2.T98..76543": "has 12 cards",
            "AKQ32.T98..765432": "has 14 cards",
            "AKQQ.T98..765432": "the Q of spades is repeated",
            "AKQ2.T98.765432": "expected SPADES.HEARTS.DIAMONDS.CLUBS",
            "AKQx.T98..765432": "'x' is not a rank",
            "AKQ2.Т98..765432": "'Т' is not a rank; expected 2 to 9, or the Latin",
            "AKQ2.T98..765432 J.A.AKQJT987.AKQ": "more than one value",
            "1 2 3.5": "'3.5' is not a card",
            "% PBN 2.1": "give --pbn",
            '[Event "Club night"]': "give --pbn",
        }
        for text, cause in causes.items():
            self.assert_malformed(HAND + text, 2, cause)


HANDS = ["AKQ2.T98..765432", "J.AK.AT98765.T98", "T98.QJ76.KQ.AKQJ", "76543.5432.J432."]
SCORES = ["12", "15", "19", "4"]


def deal(seat="N", hands=HANDS):
    return f'[Deal "{seat}:{" ".join(hands)}"]'


class PbnTest(testing.SolutionTest):
    problem = "bridgepts"

    def test_the_scores_start_from_north_whichever_seat_the_tag_starts_from(self):
        for turn, seat in enumerate("NeSW"):
            text = deal(seat, HANDS[turn:] + HANDS[:turn])
            self.assert_answer(text, " ".join(SCORES) + "\n", "--pbn")

    def test_hands_that_are_not_given(self):
        text = deal("W", [HANDS[0], "-", HANDS[1], "-"]) + '\n\n[Deal "?"]\n\n[Deal ""]'
        self.assert_answer(text, "- 15 - 12\n- - - -\n- - - -\n", "--pbn")

    def test_a_deal_that_occurs_again_in_a_game_is_ignored(self):
        line = " ".join(SCORES) + "\n"
        for between in (" ", "\n", "\n% note\n; note\n", "{\n\n}"):
            self.assert_answer(f'{deal()}{between}[DEAL "nonsense"]', line, "--pbn")
        for between in ("\n\n", "\r\n \t\r\n", '\n\n[Board "2"]\n'):
            self.assert_answer(deal() + between + deal(), line * 2, "--pbn")

    def test_only_a_real_tag_is_a_deal(self):
        hidden = deal("S")
        lines = [
            f"% {hidden} {{",
            f"; {hidden} {{",
            f'{{ {hidden} ; " {{\n\n{hidden}\n% this brace ends the comment }}',
            f'[Event "Café {{ ; \\" {hidden.replace(chr(34), "")} \\\\"][Dealer "S"]',
            '[ScoreTable "Name\\20L;Score"]\n"Åse ] {" 50% =1= $3',
            f"[ Deal\n{deal()[5:-1]}\t] {{ Très bien }}\n\n{deal()} ; {hidden}",
        ]
        for encoding, ending in (("latin-1", "\r\n"), ("utf-8", "\n"), ("utf-8-sig", "\r")):
            text = "\n".join(lines).replace("\n", ending).encode(encoding)
            self.assert_answer(text, (" ".join(SCORES) + "\n") * 2, "--pbn")
        self.assert_answer("% PBN 2.1\n", "", "--pbn")

    def test_a_fault_is_named_with_its_line(self):
        causes = {
            deal().replace("J.AK", "A.AK"): "the A of spades is repeated",
            deal().replace("J.AK", ".AK"): "has 12 cards",
            deal(hands=HANDS[:3]): "the deal has 3 hands",
            deal(hands=[*HANDS, "-"]): "the deal has 5 hands",
            deal("X"): "names no seat",
            '[Deal "#"]': "names no seat",
            deal().replace("T", "é"): "outside ASCII",
            deal()[1:]: "a broken tag",
            deal()[:-1]: "a broken tag",
            deal().replace('"', ""): "a broken tag",
            deal()[:-2]: "a string does not end",
            "{ " + deal(): "the comment that opens on line 3 never ends",
        }
        for text, cause in causes.items():
            self.assert_malformed(f"{deal()}\n\n{text}".encode("latin-1"), 3, cause, "--pbn")
        self.assert_malformed(deal().encode("utf-16"), 1, "UTF-16", "--pbn")
        self.assert_malformed(HAND, 1, "there is no deal", "--pbn")
