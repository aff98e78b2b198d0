"""One file that holds a whole site, whichever database it was on."""
