"""When an English word calls for its sign, and when it is spelled."""

TITLES = ("deaf", "doctor", "nurse", "mother", "mom", "mum", "father", "dad", "hospital", "school")
"""Words that keep their sign when a capital marks them as a name."""

_POINTERS = ("a", "the", "this", "that", "my", "your", "his", "her", "our", "their", "which")
_DOERS = ("", "i", "you", "he", "she", "it", "we", "they", "who", "how", "where", "what", "when")
ONLY_AFTER = {
    "book": _POINTERS,
    "can": _DOERS,
    "fine": ("", "am", "is", "are", "s", "be", "feel", "feeling", "not"),
    "ill": ("", "am", "is", "are", "s", "be", "feel", "feeling", "not", "very"),
    "stop": (*_DOERS, "please", "to", "not", "can", "cannot", "must", "will", "should"),
}
"""Words with a second meaning, as in "book a visit" and "pay a fine", and the words after which
they have the sign's. Elsewhere they are spelled."""
