"""The reader, which turns files and pasted text into rolls. Start with `reader.py`.

These terms are used throughout the package:

rolls       A `bytes` object with one byte for each roll. See `engine.codes`.
block       About 64 kB of whole lines. A text is read one block at a time.
record      The unit that is read: a line, a table's row, or a JSON document.
route       The object that reads a text's records. Lists, tables and JSON each have one.
run         Text that holds rolls and nothing else, such as "6 8 3-3 7 out".
call        A dealer's name for a roll, such as "yo" or "hard 8".
reading     Whether a text's bare numbers are pairs of die faces or totals.
joint       The text between the two faces of a pair, such as the comma in "2,4". A reading's
            `joint` can also name a layout, or the text between totals: see `reading.Reading`.
mark        What the reader decided about a span of a record: a roll, a name, a doubt and so on.
plain line  A line that is read without asking the player.
draft       The other lines, with a guess at their rolls, for the player to confirm.
token       A number or call in a draft's line. The player switches each token on or off.
topic       The name under which a question is asked and answered, such as "order".
"""
