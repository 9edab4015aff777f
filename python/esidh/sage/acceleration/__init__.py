"""What stands behind `esidh.sage.accelerate`.

A shortcut is a function of ours with the parameters of an original. It returns NotImplemented, or raises
`esidh.Error` or TypeError, for input that it does not take, and has then changed nothing. A patch puts it in
front of the original, which gets all such input.
"""
