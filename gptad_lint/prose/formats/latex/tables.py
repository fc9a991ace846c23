"""What the commands and environments of LaTeX and its usual packages hold."""

import re
from typing import Literal, NamedTuple

# What a command leaves in its sentence. After a "break", a new block starts.
Effect = Literal["nothing", "placeholder", "break"]


class Command(NamedTuple):
    """`arguments` has a letter for each in braces. Any in square brackets are passed over.

    - "-" is no prose, and "k" is a key or an address, which is no code either
    - "t" is text that goes on with the sentence
    - "p", "h", "l" and "n" are blocks of their own: a paragraph, a heading, a label and a note
    """

    effect: Effect
    arguments: str = ""


_COMMANDS = {
    Command("nothing", "t"): """emph textbf textit textsl textsc textsf textrm textup textmd textnormal underline uline
        mbox hbox fbox text hl alert structure MakeUppercase centerline hyperref enquote""",
    Command("nothing", "-t"): "textcolor colorbox href hyperlink hypertarget raisebox scalebox rotatebox",
    Command("nothing", "t-"): "texorpdfstring",
    Command("nothing", "p"): "footnote footnotetext endnote marginpar thanks sidenote",
    Command("nothing", "k"): """label index glossary nocite color hspace vspace phantom hphantom vphantom todo note
        footcite pagestyle thispagestyle hyphenation selectlanguage""",
    Command("nothing", "--"): "setlength addtolength setcounter addtocounter fontsize markboth",
    Command("nothing", "---"): "addcontentsline definecolor",
    Command("nothing"): """noindent indent centering raggedright raggedleft bf it em sl sc sf rm bfseries itshape
        slshape scshape sffamily rmfamily upshape mdseries normalfont tiny scriptsize footnotesize small normalsize
        large Large LARGE huge Huge selectfont protect relax xspace hfill linebreak nolinebreak nobreak allowbreak
        pagebreak nopagebreak sloppy footnotemark leavevmode unskip ignorespaces qedhere qed pause strut""",
    Command("break", "h"): """part chapter section subsection subsubsection paragraph subparagraph addchap addsec
        minisec frametitle framesubtitle""",
    Command("break", "l"): "title subtitle keywords",
    Command("break", "n"): "caption subcaption",
    Command("break", "-n"): "captionof",
    Command("break", "p"): "abstract",
    Command("break", "-p"): "parbox",
    Command("break", "--t"): "multicolumn multirow",
    Command(
        "break", "k"
    ): """input include includeonly subfile includegraphics lstinputlisting verbatiminput author date
        institute address affiliation email bibliography bibliographystyle addbibresource bibitem documentclass
        usepackage RequirePackage hypersetup lstset tikzset cline cmidrule""",
    Command("break"): """par newline maketitle tableofcontents listoffigures listoftables appendix newpage clearpage
        cleardoublepage bigskip medskip smallskip vfill hline toprule midrule bottomrule printbibliography printindex
        frontmatter mainmatter backmatter tabularnewline endhead endfoot""",
    Command("placeholder", "k"): """cite citep citet citealp citealt citeauthor citeyear Cite Citep Citet parencite
        textcite autocite Parencite Textcite Autocite ref eqref pageref autoref cref Cref vref nameref url nolinkurl
        ensuremath""",
    Command("placeholder", "-"): "texttt path code",
    Command("placeholder", "--"): "foreignlanguage mintinline",
}
COMMANDS = {name: command for command, names in _COMMANDS.items() for name in names.split()}
# What these are given is code, however much it reads like prose.
DEFINING = re.compile(
    r"(?:re)?new[a-z]+|provide[a-z]+|(?:New|Renew|Provide|Declare|Define)[A-Za-z]+|At[A-Z]\w+|[gex]?def|let"
)
TYPEWRITER = frozenset({"tt", "ttfamily"})
LETTERS = {
    "ss": "ß", "o": "ø", "O": "Ø", "ae": "æ", "oe": "œ", "aa": "å", "l": "ł", "L": "Ł", "ldots": "…", "dots": "…",
    "textellipsis": "…", "textendash": "–", "textemdash": "—", "slash": "/", "quad": " ", "qquad": " ", "space": " ",
}  # fmt: skip
ACCENTS = {
    "`": "\u0300", "'": "\u0301", "^": "\u0302", "~": "\u0303", "=": "\u0304", "u": "\u0306", ".": "\u0307",
    '"': "\u0308", "r": "\u030a", "H": "\u030b", "v": "\u030c", "c": "\u0327", "k": "\u0328",
}  # fmt: skip

FORMULAS = frozenset(
    "equation align alignat flalign gather multline eqnarray displaymath math dmath IEEEeqnarray subequations".split()
)
# Writers name their own environments for listings and drawings in the same way.
NOT_PROSE = re.compile(
    r"(?i).*(?:verb|code|listing|lst|minted|tikz|picture|syntax|algorithm|sinput|soutput).*|alltt|comment|filecontents"
    r"|thebibliography|axis|forest|asy|xy|otherlanguage|verse|poem|LTXexample|.*Example"
)
LISTS = frozenset("itemize enumerate description compactitem compactenum compactdesc list trivlist".split())
TABLES = re.compile(r"tabular[xy]?|tabu|longtable|supertabular|xtabular|(?:long)?tblr|NiceTabular|tabbing")
# Text in any other environment is checked, and never fixed.
PROSE = LISTS | frozenset(
    """document abstract quote quotation center flushleft flushright minipage multicols figure table subfigure frame
    block columns column theorem lemma corollary proposition definition remark example proof note""".split()
)
