"""The kinds of command that a policy can name, and how pages word each."""

from typing import NamedTuple


class Wording(NamedTuple):
    """Each field is phrases between bars. `*` stands for a few words, and `$` for the end."""

    verbs: str
    leading: str = ""
    """Commands only at the start of a label: "Post" is one, "Edit post" is not."""
    places: str = ""
    """Commands that also name a folder or a page."""
    icons: str = ""
    prose: str = ""
    """What a question says instead of the verb."""


def _done(*stems: str) -> str:
    """Return the Hindi imperatives of "to do" after each stem."""
    return "|".join(f"{stem} {verb}" for stem in stems for verb in ("करें", "करो", "कीजिए", "कर दें"))


WORDINGS = {
    "delete": Wording(
        "delete|remove|erase|destroy|discard|purge|wipe|move * to * trash|move * to * bin"
        "|empty * trash|empty * bin|हटाएं|हटाओ|हटाइए|हटा दें|मिटाएं|मिटाओ|मिटाइए|मिटा दें|डिलीट"
        "|ट्रैश में * डालें|ट्रैश में * जाएं|🗑",
        places="trash|bin $|recycle bin|ट्रैश",
        icons="trash|trashcan|bin|dumpster|del",
        prose="deleting|deletion|be * deleted|removing|removal|be * removed|be * erased"
        "|be * discarded|be * destroyed|हटाना|हटाने|मिटाना|मिटाने|हटा दिया जाएगा|हटा दी जाएगी",
    ),
    "archive": Wording(
        "move * to * archive|" + _done("संग्रह", "संग्रहित", "संग्रहीत", "आर्काइव"),
        places="archive|आर्काइव",
        icons="archive",
        prose="archive|archiving|be * archived|संग्रह करना|संग्रहित करना|संग्रहीत करना|आर्काइव",
    ),
    "mark": Wording(
        "unmark|mark * as|mark $|mark all|mark selected|mark * read|mark * unread|mark * done"
        "|mark * complete|mark * completed|mark * resolved|mark * spam|mark * important|mark * paid"
        "|का निशान लगाएं|" + _done("चिह्नित", "चिन्हित", "मार्क"),
        icons="mark|envelope open",
        prose="marking|be * marked|चिह्नित|चिन्हित|मार्क करना",
    ),
    "publish": Wording(
        "publish|unpublish|republish|go live|make * public|" + _done("प्रकाशित", "पब्लिश", "पोस्ट"),
        leading="post $|post now|post * comment|post * reply|post * answer|post * question"
        "|post * review|post * message|post * update|post all|tweet",
        prose="publishing|be * published|प्रकाशित करना|पोस्ट करना",
    ),
    "pay": Wording(
        "pay|buy|place * order|order now|confirm * order|complete * order|submit * order"
        "|confirm * payment|complete * payment|submit * payment|make * payment|send * money"
        "|confirm * purchase|complete * purchase|खरीदें|खरीदो|खरीदिए|"
        + _done("भुगतान", "पेमेंट", "पे", "ऑर्डर"),
        leading="purchase $|purchase now|purchase for|donate now",
        prose="paying|be * charged|charge your|purchase|भुगतान|खरीदना",
    ),
    "send": Wording(
        "send|resend|भेजें|भेजो|भेजिए|भेज दें|" + _done("सेंड"),
        icons="paper plane|paperplane|paper airplane",
        prose="sending|be * sent|भेजना|भेजने",
    ),
}
KINDS = tuple(WORDINGS)
