import re

from cardjudge import testing
from cardjudge.base.places import program_path

OPEN_ROUND = "shoe 10 9 6 8\nbet 10\n"
SHOWN_CARD = re.compile(r"\|(\w+) +\|")  # The rank in a drawn card's top corner.


class ReplayTest(testing.SolutionTest):
    problem = "blackjack_dealer"

    def test_commands_at_the_wrong_time(self):
        self.assert_malformed("10\n", 1, "'10' is not a command")
        self.assert_malformed("hit\n", 1, "no round is in play")
        for command in ("bet 5", "cash 5", "seed 5", "shoe 5"):
            self.assert_malformed(f"{OPEN_ROUND}{command}\n", 3, "a round is in play")
        self.assert_malformed(OPEN_ROUND, 2, "ends inside a round")
        self.assert_malformed(OPEN_ROUND + "quit\nstand\n", 3, "ends inside a round")
        self.assert_malformed(OPEN_ROUND + "hit\n", 3, "ran out")

    def test_a_refused_bet_picks_no_seed(self):
        self.assert_malformed("cash 9.99\nbet 10\n", 2, "at most 9.99")
        self.assertEqual(self.solve("cash 9.99\nbet 10\n").stdout, "")

    def test_nothing_is_read_after_quit(self):
        self.assert_answer("quit\nnonsense\n", "")

    def test_a_random_seed_is_printed_and_replays(self):
        first, second = (self.solve("bet 5\nstand\n").stdout.split("\n", 1) for _ in range(2))
        self.assertRegex(first[0], r"^seed \d+$")
        self.assertNotEqual(first[0], second[0])
        self.assertEqual(self.solve(f"{first[0]}\nbet 5\nstand\n").stdout, first[1])

    def test_only_the_first_cyrillic_t_gets_a_note(self):
        result = self.solve("shoe T\nshoe Т т\nshoe Т 2 T 2\nbet 10\n")
        self.assertIn("player A 10 = 21", result.stdout)
        self.assertRegex(result.stderr, r"\Ablackjack_dealer: line 2: note: .* an ace.*\n\Z")


class TerminalTest(testing.FolderTest):
    def play(self, locale, *commands):
        """Return the screen after each command."""
        program = program_path("blackjack_dealer")
        with testing.in_terminal(program, env={"LC_ALL": locale}) as terminal:
            screens = [terminal.read_until("quit > ")]
            for command in commands:
                terminal.type(command + "\n")
                screens.append(terminal.read_until(None if command == "quit" else "quit > "))
            self.assertEqual(terminal.process.wait(), 0)
        return screens

    def test_a_round_with_mistakes(self):
        screens = self.play("C.UTF-8", "shoe 10 9 K 8", "bet 7", "bet 10", "bet 5", "s", "quit")
        self.assertIn("Cash 100.00 | bet 5/10/15/20/25", screens[0])
        self.assertIn("'7' is not a bet", screens[2])
        self.assertIn("│░░░░│ │8   │", screens[3])
        self.assertNotIn("9", screens[3])
        self.assertIn("expected hit or stand", screens[4])
        self.assertIn("You win 10.00", screens[5])
        self.assertIn("You leave with 110.00", screens[6])

    def test_a_round_shows_its_bet_and_calls_a_total_soft_while_an_ace_counts_11(self):
        screens = self.play("C", "shoe A A 4 6 K A 5 K 9", "15", "h", "s", "5", "quit")
        self.assertRegex(screens[2], r"(?s)You: soft 15\n.*Cash 100.00, bet 15 \| hit")
        self.assertRegex(screens[3], r"(?s)You: 15\n.*Cash 100.00, bet 15 \| hit")
        self.assertRegex(screens[4], r"(?s)Dealer: soft 17\n.*Cash 85.00 \| bet")
        self.assertIn("You: 21\n", screens[5])

    def test_an_arrow_key_is_not_understood_and_repeats_no_bet(self):
        screens = self.play("C", "shoe 10 9 K 8", "5", "\x1b[Dh", "s", "\x1b[A", "quit")
        for screen in (screens[3], screens[5]):
            self.assertIn("Sorry, that was not understood; type 'help'", screen)
        self.assertIn("You leave with 105.00", screens[6])

    def test_help_is_about_the_game(self):
        screen = self.play("C", "help", "quit")[1]
        self.assertRegex(screen, r"(?s)hit or h.*hint.*An ace counts 11")
        self.assertNotRegex(screen, r"Usage|\$|.{81}")

    def test_what_the_prompt_suggests_is_a_bet_and_enter_repeats_it(self):
        wins = "shoe" + " 10 9 K 8" * 3
        screens = self.play("C", wins, "", "10", "", "s", "B 5", "s", "", "s", "7", "quit")
        self.assertNotIn("Dealer", screens[2] + screens[4])
        self.assertIn("You win 10.00", screens[5])
        self.assertIn("(Enter: 5)", screens[7])
        self.assertIn("'7' is not a bet", screens[10])
        self.assertIn("You leave with 120.00", screens[11])

    def test_an_empty_shoe_and_quitting_in_a_round_cost_nothing(self):
        screens = self.play("C", "shoe 10 9 6 8", "bet 10", "h", "shoe 2 2 2 2", "bet 5", "quit")
        self.assertIn("|10  | |6   |", screens[2])
        self.assertIn("the bet is returned", screens[3])
        self.assertIn("You leave with 100.00", screens[6])

    def test_a_hint_is_the_exact_odds_for_the_cards_that_were_shown(self):
        """Over a shuffle, and a new seed, after each of which every card is unseen again."""
        program = program_path("blackjack_dealer")
        asked, hints, seen, shuffles = [], [], [], 0
        with testing.in_terminal(program, env={"LC_ALL": "C"}) as terminal:

            def answer(command):
                terminal.type(command + "\n")
                return terminal.read_until("quit > ")

            terminal.read_until("quit > ")
            for command in ["cash 9000", "seed 1", *["bet 5"] * 50, "seed 2", "bet 5", "bet 5"]:
                screen = answer(command)
                if "shuffles" in screen or command.startswith("seed"):
                    seen, shuffles = [], shuffles + 1
                for choice in ("hit", "stand"):
                    if "hint or quit" in screen:
                        others = ["seen", *seen] if seen else []
                        asked.append(" ".join(["hand 6", *SHOWN_CARD.findall(screen), *others]))
                        hints.append(answer("hint").splitlines()[1])
                        screen = answer(choice)
                seen += SHOWN_CARD.findall(screen)
        self.assertEqual(shuffles, 3)
        self.assertGreater(len(hints), 50)
        exact = testing.run(program_path("blackjack_odds"), stdin="\n".join(asked)).stdout
        for hint, line in zip(hints, exact.splitlines(), strict=True):
            _, stand, _, hit, _, best = line.split()
            gains = f"hit {float(hit):+.4f}, stand {float(stand):+.4f}"
            self.assertEqual(hint, f"Better to {best}. Expected gain for each 1 bet: {gains}.")

    def test_there_is_no_hint_between_rounds_or_for_a_listed_shoe(self):
        screens = self.play("C", "hint", "shoe 10 9 6 8", "bet 5", "HINT", "s", "quit")
        self.assertIn("no round is in play", screens[1])
        self.assertIn("No hint: exact odds need a shuffled shoe", screens[4])
        self.assertIn("You lose 5.00", screens[5])
