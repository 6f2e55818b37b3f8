"""Twelve strategies as players describe them, which the lab must answer quickly and in full."""

PLAYERS_STRATEGIES = {
    "Iron Cross for three place wins": """
        bet $25 on 5 while point is on and hits under 3
        bet $30 on 6, 8 while point is on and hits under 3
        bet $15 on field while point is on and hits under 3""",
    "Regress, then press every other hit": """
        bet $220 inside
        on any hit of inside: go to $66, then repeat collect, press $22""",
    "Press twice and start again": """
        bet $18 on 6, 8
        on each hit of 6, 8: repeat full press, full press, go to $18""",
    "Molly with double odds": """
        bet $15 on pass
        bet $15 on come while bets on come under 2
        bet 2x odds on pass, come""",
    "Collect once, then press": """
        bet $160 across
        on each hit of across: collect, then repeat press $32""",
    "Don't pass, doubled after a loss": """
        bet $25, $50, $100, $200, $400 on don't pass by own losses""",
    "Four don't bets": """
        bet $25 on don't pass
        bet $25 on don't come while bets on don't pass, don't come under 4""",
    "A hedged lay for four rolls": """
        bet $100 on lay 4 while rolls under 4
        bet $10 on hard 4 working while rolls under 4""",
    "Half press, and off after eight rolls": """
        bet $66 inside
        bet $66 inside off while rolls at least 8
        on each hit of inside: repeat half press""",
    "Side bets and hopped sevens": """
        bet $5 on small, tall, all
        bet $15 on pass
        bet $1 on hop 1-6, 2-5, 3-4 while point is off""",
    "One power press": """
        bet $25 on buy 4, 10
        on each hit of buy 4, 10: power press""",
    "Spreading from the 6 and 8": """
        bet $30 on 6, 8
        bet $15 on 5, 9 while hits at least 1
        bet $15 on 4, 10 while hits at least 2""",
}
