"""The screens of Highlander."""
