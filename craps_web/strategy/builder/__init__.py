"""The strategy builder's logic: from a player's answers to a strategy's text, and back.

`writing` turns `answers.Answers` into `records`, one for each sentence, and prints them. `parsing`
and `opening` go the other way. `describing` says the answers in a player's words. The form that
asks the questions is in web/lab/builder.
"""
