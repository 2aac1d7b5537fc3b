"""Read an answer that somebody gave, and judge it. Reading loads no Numba, since labelled files need it too."""
