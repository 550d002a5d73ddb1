"""Makes the two fonts beside this file from Noto Sans CJK 2.004 (Debian's fonts-noto-cjk).

Usage: python subset.py FOLDER, where FOLDER has NotoSansCJK-*.ttc. It needs fonttools.
"""

import sys
from pathlib import Path

from fontTools import subset

KOREAN_FACE = 1
SYMBOLS = "".join(map(chr, range(0x20, 0x7F))) + "←↑→↓"
# The 2,350 syllables of KS X 1001, which are those that take two bytes in EUC-KR.
HANGUL = "".join(c for c in map(chr, range(0xAC00, 0xD7A4)) if len(c.encode("euc_kr")) == 2)

for weight, text in [("Regular", SYMBOLS + HANGUL), ("Bold", SYMBOLS)]:
    subset.main(
        [
            str(Path(sys.argv[1], f"NotoSansCJK-{weight}.ttc")),
            f"--font-number={KOREAN_FACE}",
            f"--text={text}",
            "--layout-features=",
            "--no-hinting",
            "--name-IDs=0,1,2,3,4,5,6,7,13,14",
            f"--output-file={Path(__file__).with_name(f'NotoSansCJKkr-{weight}.otf')}",
        ]
    )
