"""How each sign is made, in words, for a display that has no room for the avatar."""

from edgesign.tutor.grading import Kind, Target

FORMS = {
    "A": "Make a fist, thumb up at its side.",
    "B": "Four fingers up, together. Thumb across the palm.",
    "C": "Curve fingers and thumb into a C.",
    "D": "Index up. The others curve to touch the thumb.",
    "E": "Curl fingertips down, just above the tucked thumb.",
    "F": "Index and thumb make a ring. The other three up.",
    "G": "Point the index sideways, thumb alongside it.",
    "H": "Point index and middle sideways, together.",
    "I": "Little finger up. Thumb across the fist.",
    "J": "Little finger up. Draw a J with it.",
    "K": "Index up, middle leaning forward. Thumb touches the middle finger.",
    "L": "Index up and thumb out, like an L.",
    "M": "Fold three fingers over the thumb.",
    "N": "Fold two fingers over the thumb.",
    "O": "Curve all the fingertips to meet the thumb.",
    "P": "Index forward, middle down. Thumb touches the middle finger.",
    "Q": "Point index and thumb down, a little apart.",
    "R": "Two fingers up. Cross the middle over the index.",
    "S": "Make a fist, thumb in front of the fingers.",
    "T": "Make a fist, thumb between index and middle.",
    "U": "Index and middle up, together.",
    "V": "Index and middle up, apart.",
    "W": "Index, middle and ring up, apart.",
    "X": "Make a fist. Raise the index and hook it.",
    "Y": "Thumb and little finger out. Fold the others.",
    "Z": "Point the index. Draw a Z with it.",
    "0": "Curve all the fingertips to meet the thumb.",
    "1": "Index up. Thumb across the fist.",
    "2": "Index and middle up, apart.",
    "3": "Thumb, index and middle out, apart.",
    "4": "Four fingers up, apart. Thumb across the palm.",
    "5": "Open the hand, all five apart.",
    "6": "Thumb touches the little finger. The others up.",
    "7": "Thumb touches the ring finger. The others up.",
    "8": "Thumb touches the middle finger. The others up.",
    "9": "Thumb touches the index. The others up.",
}


def in_words(target: Target) -> str:
    match target.kind:
        case Kind.LETTER | Kind.DIGIT:
            return "Hold it as it was taught." if target.taught else FORMS[target.sign]
        case Kind.SPELLED:
            each = "digit" if target.sign.isdigit() else "letter"
            return f"Sign each {each}, then lower your hand."
    how = f"{target.description or 'Make the sign once'}."
    head = f"{target.head.name.capitalize()} your head as you do. " if target.head else ""
    return f"{how} {head}Then lower your hands."
