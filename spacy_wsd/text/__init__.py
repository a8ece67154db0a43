"""Text as the models read it: tokens as arrays, spelling, stems and windows."""
