"""Strings the steps together for the commands. One image's failure never stops another."""
