"""The game's letters: capitals seven pixels high, and two more below the line for tails."""

from .paint import blank, picture, put, write

CELL, COLUMNS = (8, 10), 16

# A letter, the row where it starts, and its rows.
GLYPHS = r"""
A 0 .xxx. x...x x...x xxxxx x...x x...x x...x
B 0 xxxx. x...x x...x xxxx. x...x x...x xxxx.
C 0 .xxx. x...x x.... x.... x.... x...x .xxx.
D 0 xxx.. x..x. x...x x...x x...x x...x xxxx.
E 0 xxxx x... x... xxx. x... x... xxxx
F 0 xxxx x... x... xxx. x... x... x...
G 0 .xxx. x.... x.... x..xx x...x x...x .xxx.
H 0 x...x x...x x...x xxxxx x...x x...x x...x
I 0 xxx .x. .x. .x. .x. .x. xxx
J 0 ..xx ...x ...x ...x ...x x..x .xx.
K 0 x...x x..x. x.x.. xxx.. x..x. x...x x...x
L 0 x... x... x... x... x... x... xxxx
M 0 x.....x xx...xx x.x.x.x x..x..x x.....x x.....x x.....x
N 0 x...x xx..x x.x.x x..xx x...x x...x x...x
O 0 .xxx. x...x x...x x...x x...x x...x .xxx.
P 0 xxxx. x...x x...x x...x xxxx. x.... x....
Q 0 .xxx. x...x x...x x...x x...x x..x. .xx.x
R 0 xxxx. x...x x...x xxxx. x..x. x...x x...x
S 0 .xxxx x.... x.... .xxx. ....x ....x xxxx.
T 0 xxxxx ..x.. ..x.. ..x.. ..x.. ..x.. ..x..
U 0 x...x x...x x...x x...x x...x x...x .xxx.
V 0 x...x x...x x...x x...x .x.x. .x.x. ..x..
W 0 x.....x x.....x x..x..x x..x..x x..x..x x..x..x .xx.xx.
X 0 x...x x...x .x.x. ..x.. .x.x. x...x x...x
Y 0 x...x x...x x...x .x.x. ..x.. ..x.. ..x..
Z 0 xxxxx ....x ...x. ..x.. .x... x.... xxxxx
a 2 .xxx x..x x..x x.xx .x.x
b 0 x... x... xxx. x..x x..x x..x xxx.
c 2 .xx x.. x.. x.. .xx
d 0 ...x ...x .xxx x..x x..x x..x .xxx
e 2 .xx. x..x xxxx x... .xxx
f 0 .xx x.. xxx x.. x.. x.. x..
g 2 .xxx x..x x..x x..x .xxx ...x .xx.
h 0 x... x... xxx. x..x x..x x..x x..x
i 0 x . x x x x x
j 0 .x .. .x .x .x .x .x .x x.
k 0 x... x... x..x x.x. xx.. x.x. x..x
l 0 x. x. x. x. x. x. .x
m 2 xxxxxx. x..x..x x..x..x x..x..x x..x..x
n 2 xxx. x..x x..x x..x x..x
o 2 .xx. x..x x..x x..x .xx.
p 2 xxx. x..x x..x x..x xxx. x... x...
q 2 .xxx x..x x..x x..x .xxx ...x ...x
r 2 x.x xx. x.. x.. x..
s 2 .xxx x... .xx. ...x xxx.
t 1 x.. xxx x.. x.. x.. .xx
u 2 x..x x..x x..x x..x .xxx
v 2 x...x x...x .x.x. .x.x. ..x..
w 2 x...x x...x x.x.x x.x.x .x.x.
x 2 x..x x..x .xx. x..x x..x
y 2 x..x x..x x..x x..x .xxx ...x .xx.
z 2 xxxx ...x .xx. x... xxxx
0 0 .xx. x..x x..x x..x x..x x..x .xx.
1 0 ..x. .xx. ..x. ..x. ..x. ..x. .xxx
2 0 .xx. x..x ...x ..x. .x.. x... xxxx
3 0 xxx. ...x ...x .xx. ...x ...x xxx.
4 0 x..x x..x x..x xxxx ...x ...x ...x
5 0 xxxx x... xxx. ...x ...x ...x xxx.
6 0 .xx. x... xxx. x..x x..x x..x .xx.
7 0 xxxx ...x ...x ..x. .x.. .x.. .x..
8 0 .xx. x..x x..x .xx. x..x x..x .xx.
9 0 .xx. x..x x..x x..x .xxx ...x .xx.
. 6 x
, 6 .x x.
: 2 x . . . x
; 2 .x .. .. .. .x x.
! 0 x x x x x . x
? 0 .xx. x..x ...x ..x. .x.. .... .x..
' 0 x x
" 0 x.x x.x
- 4 xxx
+ 2 ..x.. ..x.. xxxxx ..x.. ..x..
= 3 xxxx .... xxxx
/ 0 ..x ..x .x. .x. .x. x.. x..
\ 0 x.. x.. .x. .x. .x. ..x ..x
( 0 .x x. x. x. x. x. .x
) 0 x. .x .x .x .x .x x.
[ 0 xx x. x. x. x. x. xx
] 0 xx .x .x .x .x .x xx
← 1 ..x.... .xx.... xxxxxxx .xx.... ..x....
→ 1 ....x.. ....xx. xxxxxxx ....xx. ....x..
↑ 0 ..x.. .xxx. xxxxx ..x.. ..x.. ..x.. ..x..
↓ 0 ..x.. ..x.. ..x.. ..x.. xxxxx .xxx. ..x..
× 1 x...x .x.x. ..x.. .x.x. x...x
○ 0 ..xxx.. .x...x. x.....x x.....x x.....x .x...x. ..xxx..
□ 1 xxxxxx x....x x....x x....x x....x xxxxxx
△ 1 ...x... ..x.x.. ..x.x.. .x...x. .x...x. xxxxxxx
"""


def save() -> None:
    glyphs = [line.split(maxsplit=2) for line in GLYPHS.strip().splitlines()]
    sheet = blank(COLUMNS * CELL[0], -(-len(glyphs) // COLUMNS) * CELL[1])
    for index, (_, top, rows) in enumerate(glyphs):
        put(sheet, picture(rows, x="#ffffff"), index % COLUMNS * CELL[0], index // COLUMNS * CELL[1] + int(top))
    write(sheet, "font")
