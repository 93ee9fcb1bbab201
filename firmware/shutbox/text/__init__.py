"""Every phrase that players and landlords read, once, through gettext."""
