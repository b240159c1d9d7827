"""Which key was pressed, whatever the Caps Lock or the layout. A terminal sends only its letter."""

import os
import unicodedata

_LATIN = "qwertyuiop asdfghjkl zxcvbnm"
# Each row has what those keys type. A dot stands for punctuation, or for two letters.
_LAYOUTS = {
    "Russian": "йцукенгшщз фывапролд ячсмить",
    "Ukrainian": "йцукенгшщз фівапролд ячсмить",
    "Greek": ".ςερτυθιοπ ασδφγηξκλ ζχψωβνμ",
    "Hebrew": "..קראטוןםפ שדגכעיחלך זסבהנמצ",
    "Arabic": "ضصثقفغعهخح شسيبلاتنم ئءؤر.ىة",
    "Persian": "ضصثقفغعهخح شسیبلاتنم ظطزرذدپ",
    "Korean": "ㅂㅈㄷㄱㅅㅛㅕㅑㅐㅔ ㅁㄴㅇㄹㅎㅗㅓㅏㅣ ㅋㅌㅊㅍㅠㅜㅡ",
    "Thai": "ๆไำพะัีรนย ฟหกดเ้่าส ผปแอิืท",
}
# It has the Russian letters in other places, so only the locale can tell the two apart.
_SERBIAN = "љњертзуиоп асдфгхјкл жџцвбнм"


def latin_key(character: str) -> str:
    """What its key types on a US keyboard, in lower case. An unknown one stays as it is."""
    letter = character.lower()
    # Chinese and Japanese input types full-width Latin letters.
    if (narrow := unicodedata.normalize("NFKC", letter)).isascii():
        return narrow
    if len(letter) > 1:
        return letter
    if letter.isdecimal():
        return str(int(letter))
    in_serbia = (os.environ.get("LC_ALL") or os.environ.get("LANG", "")).startswith("sr_")
    for layout in (_SERBIAN,) if in_serbia else _LAYOUTS.values():
        if letter in layout:
            return _LATIN[layout.index(letter)]
    return letter
