import sys


def forget_words_and_pictures():
    """For a test that changes which languages or fonts there are, as no running box does."""
    for name, module in list(sys.modules.items()):
        if name.startswith(("shutbox.text", "shutbox.screen", "shutbox.settings.languages")):
            for each in list(vars(module).values()):
                getattr(each, "cache_clear", lambda: None)()
