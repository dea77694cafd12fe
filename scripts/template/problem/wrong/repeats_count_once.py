"""Verdict: WA. It keeps the hand in a set, which loses repeated cards."""

input()
print(sum(set(map(int, input().split()))))
