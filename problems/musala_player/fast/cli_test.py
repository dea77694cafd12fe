import re
from pathlib import Path

from cardjudge import testing
from cardjudge.base.places import program_path, solution_path

FOLDER = Path(__file__).parents[1]
CONVERSATION = (FOLDER / "../../testdata/musala_player/sample.interaction").read_text().splitlines()
TOLD = [line[1:] for line in CONVERSATION if line.startswith("<")]
START = f"game 2\n{TOLD[1]}\n"


class ProtocolTest(testing.SolutionTest):
    problem = "musala_player"

    def test_the_sample_conversation_is_the_solutions_and_stands_in_the_statement(self):
        moves = [line[1:] for line in CONVERSATION if line.startswith(">")]
        for ending in ("\n", "\r\n", "\r"):
            result = testing.run(solution_path(self.problem), stdin=ending.join(TOLD))
            self.assertEqual((result.stdout.splitlines(), result.returncode), (moves, 0))
        for line in CONVERSATION[:6]:
            self.assertIn(line[1:], (FOLDER / "README.md").read_text())

    def test_a_malformed_line_is_named(self):
        opening, disagrees = "\n".join(TOLD[:3]), "does not follow from the moves so far"
        no_turn = {
            "turn 1": "'turn' is out of place; expected a 'game' line",
            opening.replace("prices 100", "prices 0"): disagrees,
            opening.replace("you", "other"): disagrees,
        }
        # The solution takes the position from each turn line, and does not follow the game.
        others = {
            "game 3": "'3' is not a seat",
            "game 1\nhand 100_A_10_3": "the hand has 1 cards; expected 10",
            "game 1\n" + TOLD[1].replace("?", "B"): "'2x_C_1/2_B' is not a card of the deck",
            opening + " 0": disagrees,
            START + TOLD[2]: "'turn' is out of place; expected a 'rival' line",
            START + "rival (0,0,0)(100_A_10_3)(0,0,0,0)": "the trade '0,0,0' has 3 numbers",
            START + "rival (9,0,0,0)(60_A_30_B)(0,0,0,0)": "the trade costs 900",
            opening.replace("you 300", "you 301"): disagrees,
        }
        for text, cause in (no_turn | others).items():
            self.assert_malformed(text, len(text.splitlines()), cause)
            self.assertEqual(self.solve(text).stdout, "")
        for text in [*no_turn, TOLD[2], f"hand {'x ' * 10}\n{TOLD[2]}"]:
            result = testing.run(solution_path(self.problem), stdin=text)
            self.assert_refused(result, "expected ")
            self.assertEqual(result.stdout, "")

    def test_the_solution_passes_and_greedy_play_does_not(self):
        self.assert_exit(
            self.cardjudge("run", self.problem, "--solution", solution_path(self.problem)), 0
        )
        greedy = self.write(
            "greedy",
            f"#!/bin/sh\nexec '{program_path(self.problem)}' --strategy greedy",
            executable=True,
        )
        self.assertIn(
            "won 9 of 20", self.cardjudge("run", self.problem, "--solution", greedy).stdout
        )


class TerminalTest(testing.FolderTest):
    def start(self, *options):
        self.terminal = self.enterContext(
            testing.in_terminal(program_path("musala_player"), "--seed", "1", *options)
        )
        return self.terminal.read_until(" > ")

    def type(self, command):
        self.terminal.type(command + "\n")
        return self.terminal.read_until(" > ")

    def test_mistakes_get_another_try(self):
        screen = self.start()
        self.assertRegex(screen, r"Price +100 +100 +100 +100\n")
        self.assertLessEqual(len(screen.splitlines()), 24)  # So the seed is still on the screen.
        mistakes = {
            "buy 4 A": "costs 400",
            "buy 1 E": "not a company",
            "sell all": "you hold no shares",
            "\x1b[A": "Sorry, that was not understood; type 'help'",  # An arrow key.
            "play 11": "not one of your cards",
            "play 3": "name a company",
            "done": "play a card first",
            "dance": "no command",
        }
        for command, cause in mistakes.items():
            self.assertIn(cause, self.type(command))
        company = TOLD[1].split()[1][4]
        self.type(f"buy all {company.lower()}")
        self.assertRegex(self.type("play 1"), r"You .* 0 +600\n")
        self.assertRegex(self.type("undo"), r"You( +0){4} +300 +300\n")

    def test_a_refusal_names_the_rule(self):
        self.start("--strategy", "greedy")
        self.assertIn("that costs 200, and you have 100", self.type("buy 2 A, buy 2 B"))
        self.assertIn("that costs 100, and you have 0", self.type("buy all A, buy all B"))
        self.assertIn("you hold only 1 share of A", self.type("buy 1 A, sell 2 A"))
        self.type("buy 2 A, play 1")
        for line in ("sell 1 A", "sell all A", "sell all"):
            self.assertIn("you bought those before the card", self.type(line))
        self.assertIn("you hold no shares of C", self.type("sell all C"))
        self.assertIn("so you may sell only 1", self.type("buy 1 A, sell 2 A"))

    def test_the_last_turn_may_not_buy_what_its_card_raises(self):
        self.start("--strategy", "greedy")
        for card in ("2", "3 A", "4 A", "5 A", "6 B", "7 A", "8 A", "9 B", "10 A"):
            self.assertNotIn("Sorry", self.type(f"play {card}, done"))
        self.assertIn("you may not buy B and then raise it", self.type("buy 1 B, play 1"))

    def test_a_card_keeps_its_number(self):
        def cards(screen):
            return dict(re.findall(r"(\d+)  (\S.*?)(?=  |\n)", screen.partition("Your cards:")[2]))

        hand = cards(self.start("--strategy", "greedy"))
        self.assertEqual(list(hand), [str(number) for number in range(1, 11)])
        self.type("play 2")
        self.assertEqual(cards(self.type("undo")), hand)
        for number, choice, change in (
            ("1", "", r"-10 +\+100 +-10 +-10"),
            ("3", "A", r"-\d+ +0 +\+\d+ +0"),  # Card 3 doubles C, and card 4 would halve D.
        ):
            del hand[number]
            screen = self.type(f"play {number} {choice}")
            self.assertEqual(cards(screen), hand)
            self.assertRegex(screen, f"Change +{change} ")
            self.assertEqual(cards(self.type("done")), hand)
            self.assertIn(f"already played card {number}", self.type(f"play {number} {choice}"))

    def test_the_table_shows_the_change_of_prices_and_the_rivals_cards(self):
        self.assertNotRegex(self.start("--strategy", "greedy"), "Change|rival has played")
        screen = self.type("buy 3 B, play 1")
        self.assertRegex(screen, r"Change +-10 +\+100 +-10 +-10 +by your card\n")
        screen = self.type("done")
        self.assertIn("play [A doubles, B halves]", screen)
        self.assertRegex(screen, r"Change +\+90 +-100 +0 +0 +by the rival's card\n")
        self.assertIn("The rival has played:\n    [? doubles, B halves]\nYour cards:", screen)
        played = self.type("play 2, done").partition("The rival has played:")[2]
        self.assertEqual(played.count("["), 2)

    def test_a_refused_line_changes_nothing(self):
        self.assertNotRegex(self.start(), ".{81}")
        for line in ("buy 1 A, play 1, sell 9 B", "buy 1 A, done", "play 1, done, buy 1 A", "Try:"):
            self.assertIn("Sorry", self.type(line))
            self.assertRegex(
                self.type(""), r"(?s)You( +0){4} +300 +300\n.*Turn 1 . buy, sell, play"
            )

    def test_a_hint_gives_chances_and_its_lines_are_played_as_they_stand(self):
        self.assertIn("Rival: ", self.start("--seat", "2", "--strategy", "greedy"))
        for turn in range(1, 10):
            if turn % 3 == 0:  # In the middle of a turn.
                self.type(re.search(r"Try: (.*play \d+( [A-D])?)", self.type("hint"))[1])
            screen = self.type("hint")
            lines = re.findall(r"(?m)^(?:Try|Or): .*", screen)
            chances = list(map(int, re.findall(r"wins (\d+)%", screen)))
            self.assertEqual(len({line[5:] for line in lines}), len(chances))
            self.assertEqual(chances, sorted(chances, reverse=True))
            self.assertTrue(turn % 3 == 0 or len(lines) == 2, screen)
            self.assertIn(f"Turn {turn + 1} ", self.type(lines[-1 if turn == 1 else 0]))
        screen = self.type("hint")
        self.assertIn("That wins 100%", screen)  # The last move of the game leaves no doubt.
        self.terminal.type(re.search("Try: .*", screen)[0] + "\n")
        self.assertIn("You win", self.terminal.read_until())
        self.assertEqual(self.terminal.process.wait(), 0)
