"""How answers are kept on a Doc, and read through `token._` and `doc._`."""
