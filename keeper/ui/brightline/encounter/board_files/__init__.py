"""Making a board from a file, and finding its picture again."""
