## 课程：对一次尝试的说明

lesson-two-sentences = { $first }{ $second }
lesson-loses = 这样{ $side }会获胜。
lesson-still-wins = 这样仍然能赢，但不是本题的要求。
lesson-fouled = 这形成了{ $foul }，黑方判负。
lesson-loses-corner = { $side }占到了角。
lesson-more-discs = 你以 { $own } 比 { $other } 获胜。
lesson-fewer-discs = 你以 { $own } 比 { $other } 落败。
lesson-replies = { $side }现在有 { $count } 处可下。
lesson-scores = 这样得 { $count } 分。
lesson-gives-away = 这样平均少得约 { $count } 分。

## 井字棋

lesson-title-tictactoe-rules = 基本规则
lesson-cells-row = 三子连线就获胜：你是 X，把这一行连起来。
lesson-cells-row-right = 三子连线，你赢了！
lesson-cells-row-wrong = 最上面一行只差一个 X。
lesson-cells-diagonal = 竖线和对角线也算：一步获胜。
lesson-cells-diagonal-right = 从一角到对角也是一条线。
lesson-cells-diagonal-wrong = 看看对角线。
lesson-cells-block = 双方轮流走，O 也想连成三个：挡住它。
lesson-cells-block-right = 挡住了。每走一步之前，先看对手有没有两子成线。
lesson-cells-block-wrong = O 在中间一列已有两个。
lesson-cells-draw = 现在你是 O：别让 X 获胜。
lesson-cells-draw-right = 棋盘下满，谁也没连成三个，这就是和棋。
lesson-cells-draw-wrong = X 在中间一列已有两个。

lesson-title-tictactoe-forks = 双重威胁
lesson-fork-make = 一步棋可以同时威胁两条线：用 X 走出这样一步。
lesson-fork-make-right = O 只能挡一条，你连成另一条。
lesson-fork-make-wrong = 找一个格子，让你的两条没被挡住的线在那里相交。
lesson-fork-with-block = 挡住 O，同时形成双重威胁。
lesson-fork-with-block-right = 这一挡同时威胁两条线，总有一条能连成。
lesson-fork-with-block-wrong = O 正威胁对角线。
lesson-fork-center = X 先占了角：找出 O 唯一安全的应法。
lesson-fork-center-right = 中心在四条线上。走别处，X 都能逼出双重威胁。
lesson-fork-center-wrong = 占住经过的线最多的那一格。
lesson-fork-escape = X 在两个空角都能形成双重威胁：抢先进攻，让它来不及。
lesson-fork-escape-right = X 只能在边上挡，形成不了双重威胁。
lesson-fork-escape-wrong = 走角会把 X 逼到另一个角。试试边上。

## 五子棋

lesson-title-gomoku-rules = 基本规则
lesson-five-row = 五子连线就获胜：你执黑，下出第五子。
lesson-five-row-right = 五子连线，你赢了！
lesson-five-row-wrong = 下在四枚黑子空着的那一端。
lesson-five-first = 黑方先走：在任意一个交叉点上落子。
lesson-five-first-right = 之后双方轮流落子，棋子不再移动。靠近中央，连线的空间最大。
lesson-five-gap = 竖线和斜线也算：连成五子。
lesson-five-gap-right = 最后一子也可以补在中间，只要五子相连。
lesson-five-gap-wrong = 你的斜线上有一个空位。
lesson-five-block = 白方已有四子相连：挡住第五子。
lesson-five-block-right = 两端都被堵住，这条线再也连不成五。
lesson-five-block-wrong = 堵住白棋空着的那一端。
lesson-five-six = 超过五子也算赢：把两段黑子连起来。
lesson-five-six-right = 六子也获胜，除非约定了“恰好五连”。
lesson-five-six-wrong = 补上黑子之间的空位。

lesson-title-gomoku-threes = 活三
lesson-three-to-four = 把你的三子变成两端都空着的四子。
lesson-three-to-four-right = 这就是活四：白方挡一端，你在另一端获胜。
lesson-three-to-four-wrong = 沿着同一条线，紧挨着三子下。
lesson-three-make = 能变成活四的三叫活三：走出一个活三。
lesson-three-make-right = 白方必须应，主动权在你手里。
lesson-three-make-wrong = 在你的斜线上添第三子。
lesson-three-block = 白方有一个活三：马上挡住。
lesson-three-block-right = 堵住一端后，就算成四也容易挡。
lesson-three-block-wrong = 趁它还没成活四，紧贴一端挡住。
lesson-three-split = 中间有空位的跳三同样危险：挡住它。
lesson-three-split-right = 挡中间或任何一端都可以。
lesson-three-split-wrong = 白方补上空位就是活四。

lesson-title-gomoku-fours = 冲四
lesson-four-make = 只差一子就成五的叫四：走出一个冲四。
lesson-four-make-right = 白方只能挡。冲四能让你决定对手下在哪里。
lesson-four-make-wrong = 在你那条三子斜线上再添一子。
lesson-four-first = 双方都有活三，轮到你走：抢先获胜。
lesson-four-first-right = 四比三快，所以不必去挡。
lesson-four-first-wrong = 自己走出两端都空着的活四。
lesson-four-prepare = 在标出的斜线上冲四，并让这一子也帮到另一条线。
lesson-four-prepare-right = 白方必须挡，而你这一子在横线上白得一个三。
lesson-four-prepare-wrong = 两种冲四里，选靠近其他黑子的那一种。
lesson-four-finish = 现在用这一子再冲四，同时形成活三。
lesson-four-finish-right = 白方挡四，活三就赢了。白方始终没有还手的机会。
lesson-four-finish-wrong = 看看你的横线在哪里与有两枚黑子的竖线相交。

lesson-title-gomoku-double-threats = 双重威胁
lesson-double-threes = 一子同时形成两个活三。
lesson-double-threes-right = 白方只能挡一个，另一个就成了活四。
lesson-double-threes-wrong = 找出你的两个活二相交的点。
lesson-double-four-three = 一子同时形成冲四和活三。
lesson-double-four-three-right = 白方必须挡四，来不及挡三。
lesson-double-four-three-wrong = 把三子延长到与斜线上两子相交的地方。
lesson-double-fours = 一子同时形成两个四。
lesson-double-fours-right = 有两个点能成五，白方只能占一个。
lesson-double-fours-wrong = 找出你的两个眠三相交的点。
lesson-double-spoil = 黑方想在标出的点形成双活三：用白子破坏它。
lesson-double-spoil-right = 双重威胁要在形成之前就防住。
lesson-double-spoil-wrong = 黑方的两条线仍然畅通。占住它们的交点。

lesson-title-gomoku-swap2 = Swap2 开局
lesson-swap-open = Swap2 由一方先摆两黑一白：摆下第三子。
lesson-swap-open-right = 接下来由对手选颜色，所以摆得均衡才划算。
lesson-swap-black = 对手摆出了这样的开局：选择更有利的颜色。
lesson-swap-black-right = 黑方在中央有两子相连，白子却离得很远。
lesson-swap-black-wrong = 这里有一方明显占优。选占据中央的一方。
lesson-swap-white = 下一手总是白棋：选择这里更有利的颜色。
lesson-swap-white-right = 白方占据中央，又轮到白走。边上的棋子作用很小。
lesson-swap-white-wrong = 边上的两子不如中央的一子。
lesson-swap-add = 拿不定主意时，可以改为再添两子：先下白子。
lesson-swap-add-right = 再添一枚黑子，然后就由对手来选。
lesson-swap-add-wrong = 这样也可以，不过这次请在棋盘上落子。
lesson-swap-back = 对手添了两子，选择权回到你手里：选更有利的颜色。
lesson-swap-back-right = 白方有一个活二，又轮到白走。之后就是正常对局。
lesson-swap-back-wrong = 黑子很分散，而且下一手是白棋。

## 连珠

lesson-title-renju-rules = 基本规则
lesson-renju-five = 横、竖、斜五子连线就获胜：你执黑，下出第五子。
lesson-renju-five-right = 五子连线，你赢了！
lesson-renju-five-wrong = 下在斜线空着的那一端。
lesson-renju-center = 黑方第一子下在正中的天元：下在那里。
lesson-renju-center-right = 之后双方轮流落子。先行的优势很大，所以黑方有三种禁手。
lesson-renju-three = 一条线上三子、两端都有空位，叫活三：用标出的两子做一个。
lesson-renju-three-right = 白方必须挡，否则你会走成两端都空的活四，那就挡不住了。
lesson-renju-three-wrong = 在你的斜线上添第三子。
lesson-renju-threes = 黑方不能一子同时形成两个活三：下在标出的点看一看。
lesson-renju-threes-right = 这就是三三禁手。在多数对局里，这样的点标有叉号，不能落子。
lesson-renju-threes-wrong = 这一次请故意走禁手：下在标出的点。
lesson-renju-fours = 黑方也不能一子同时形成两个四：试试标出的点。
lesson-renju-fours-right = 这是第二种禁手：四四。一个四加一个三是允许的。
lesson-renju-fours-wrong = { lesson-renju-threes-wrong }
lesson-renju-six = 黑方必须恰好连成五子：试试标出的点，它会连成六子。
lesson-renju-six-right = 六子或更多叫长连，是第三种也是最后一种禁手。
lesson-renju-six-wrong = { lesson-renju-threes-wrong }
lesson-renju-white = 白方没有禁手：现在你执白，在标出的点形成两个活三。
lesson-renju-white-right = 黑方只能挡一个。白方也可以走四四，长连同样获胜。
lesson-renju-white-wrong = 标出的点同时在你的两条线上。

lesson-title-renju-double-three = 三三禁手
lesson-threes-find = 有一个点会让黑方形成两个活三：找出来并下在那里。
lesson-threes-find-right = 这就是禁手。留意你的两个活二相交的点。
lesson-threes-find-wrong = 看看竖线和斜线上的两对黑子在哪里相交。
lesson-threes-avoid = 叉号标出了禁手点：改走一个单独的活三。
lesson-threes-avoid-right = 一次只做一个活三总是可以的。
lesson-threes-avoid-wrong = 从另一端延长你的一对黑子。
lesson-threes-blocked = 只有活三才算数：用一子同时延长标出的两对黑子。
lesson-threes-blocked-right = 不是禁手，因为横线的一端已被白方堵住。
lesson-threes-blocked-wrong = 下在标出的两条线相交的地方。
lesson-threes-four-three = 执黑取胜：一子同时形成冲四和活三。
lesson-threes-four-three-right = 四三是黑方唯一允许的双重威胁，也是最常见的胜法。
lesson-threes-four-three-wrong = 把竖线延长到与斜线上两子相交的地方。

lesson-title-renju-double-four = 四四禁手
lesson-fours-find = 有一个点会让黑方形成两个四：找出来并下在那里。
lesson-fours-find-right = 任何四都算，哪怕中间有空位或一端被堵。
lesson-fours-find-wrong = 沿着两个眠三向左看，直到它们相交。
lesson-fours-one-line = 两个四也可能在同一条线上：在标出的棋子之间找出禁手点。
lesson-fours-one-line-right = 两个空位各自都能成五，所以是两个四。
lesson-fours-one-line-wrong = 试试正中间的空位。
lesson-fours-five-first = 恰好五连优先于一切禁手：一子获胜。
lesson-fours-five-first-right = 这一子还形成了两个三，但只要成五就获胜。
lesson-fours-five-first-wrong = 补上斜线的空位，哪怕它看起来像禁手。

lesson-title-renju-overline = 长连禁手
lesson-six-find = 有一个点会让黑方连成六子：找出来并下在那里。
lesson-six-find-right = 看上去像是赢了。一定要留意空位另一边的棋子。
lesson-six-find-wrong = 看看竖线上的四枚黑子。
lesson-six-or-five = 两条线看起来都快成了，但只有一条恰好是五：请获胜。
lesson-six-or-five-right = 恰好五连。横线那边会连成六子。
lesson-six-or-five-wrong = 数一数竖线上的黑子。
lesson-six-white = 现在你执白：一子获胜。
lesson-six-white-right = 对白方来说，六子和五子一样获胜。
lesson-six-white-wrong = 白方可以长连，补上空位吧。
lesson-six-no-threat = 黑方不能下在标出的点，所以不用挡：执白进攻。
lesson-six-no-threat-right = 只能连成六子的线不是威胁，你的活四赢了。
lesson-six-no-threat-wrong = 把你的活三变成活四。

lesson-title-renju-traps = 白方抓禁手
lesson-trap-threes = 标出的点是黑方的三三禁手：用白棋冲四，逼黑方挡在那里。
lesson-trap-threes-right = 挡就是禁手，不挡你就成五。
lesson-trap-threes-wrong = 把标出的点空着，让它成为你冲四中间的空位。
lesson-trap-fours = 标出的点是黑方的四四禁手：逼黑方下在那里。
lesson-trap-fours-right = 黑方自己的好形反而成了陷阱。
lesson-trap-fours-wrong = 在经过标出点的竖线上冲四。
lesson-trap-six = 自己找出黑方的禁手点，并逼黑方下在那里。
lesson-trap-six-right = 唯一的挡点会形成长连。执白时，要时刻留意黑方的禁手点。
lesson-trap-six-wrong = 黑方横线的空位是长连点。让它也成为你冲四的空位。

lesson-title-renju-rif = RIF 开局
lesson-rif-open = 前三子由一方摆放：在中央 5 × 5 内摆下第三子。
lesson-rif-open-right = 接下来由对手选颜色，所以摆得一边倒只会害了自己。
lesson-rif-choose = 对手摆出了这样的开局：选择更有利的颜色。
lesson-rif-choose-right = 两枚黑子相连，两端都有空间，这是很强的开局。
lesson-rif-choose-wrong = 黑方已有一个活二，白方只有一子。
lesson-rif-fourth = 第四手由白方下在任意位置：请落子。
lesson-rif-fourth-right = 接下来黑方必须给出两个不同的第五手打点。
lesson-rif-offer = 给出第二个打点，但不能是标出的点，它与第一个对称。
lesson-rif-offer-right = 白方只留下其中一个，所以两个都得是好棋。
lesson-rif-pick = 你执白：留下对黑方帮助较小的打点。
lesson-rif-pick-right = 这一子远离其他棋子。接下来轮到你，之后自由落子。
lesson-rif-pick-wrong = 这一子让黑方又多两个活二。留下远处那个。

lesson-title-renju-taraguchi10 = 塔拉山口-10 开局
lesson-taraguchi-swap = 开局每下一子，另一方都可以交换：任选一种颜色。
lesson-taraguchi-swap-right = 下得太好就会被对手换走，所以双方都会保持均势。
lesson-taraguchi-fourth = 落子范围逐步扩大，先是 3 × 3，再是 5 × 5：在中央 7 × 7 内下第四手。
lesson-taraguchi-fourth-right = 现在对手有两条路可选。
lesson-taraguchi-choose = 第一条路是再选一次颜色：请选择。
lesson-taraguchi-choose-right = 然后黑方在 9 × 9 内下第五手，另一方还能最后交换一次。
lesson-taraguchi-choose-wrong = 落子是第二条路。这次请选颜色。
lesson-taraguchi-offer = 第二条路是继续执黑，给出十个第五手打点：给出第一个。
lesson-taraguchi-offer-right = 还要再给九个。之后不再交换，但最差的那个也得能下。
lesson-taraguchi-offer-wrong = 选颜色是第一条路。这次请点一个交叉点。
lesson-taraguchi-pick = 现在你执白：从十个打点里留下一个。
lesson-taraguchi-pick-right = 其余九个撤去。接下来轮到你，之后自由落子。

## 黑白棋

lesson-title-reversi-rules = 基本规则
lesson-discs-trap = 最后棋子多的一方获胜：下在圆点上，用两枚黑子夹住一枚白子。
lesson-discs-trap-right = 被夹住的棋子翻转，变成你的。每一手至少要翻转一枚。
lesson-discs-run = 一整排可以同时翻转：夹住标出的三枚白子。
lesson-discs-run-right = 中间没有空格，所以三枚全部翻转。
lesson-discs-run-wrong = 下在这排白子空着的那一端。
lesson-discs-directions = 斜线也算：一手同时翻转两个方向的棋子。
lesson-discs-directions-right = 新下的棋子在八个方向上夹住的棋子都会翻转。
lesson-discs-directions-wrong = 这只翻了一个方向。找一个能同时向上和斜向夹住白子的圆点。
lesson-discs-pass = 无子可翻的一方必须跳过一手：下在标出的格子看一看。
lesson-discs-pass-right = 白方无处可下，所以又轮到你。
lesson-discs-pass-wrong = 这样白方仍然有棋可下。试试标出的格子。
lesson-discs-end = 双方都无处可下时对局结束：选出能赢的那一格。
lesson-discs-end-right = 只有最后的子数才算数。
lesson-discs-end-wrong = 试试另一格。

lesson-title-reversi-corners = 占角
lesson-corner-take = 有一种格子上的棋子永远不会被翻转：占住它。
lesson-corner-take-right = 角上的棋子无法被夹住，到最后都是你的。
lesson-corner-take-wrong = 这枚棋子以后可能被夹住，角上的则不会。
lesson-corner-grow = 沿着边与角相连的棋子也很安全：再添几枚。
lesson-corner-grow-right = 这四枚再也不会被翻转。一个角就这样长成一条边。
lesson-corner-grow-wrong = 下在边上，紧挨着你的角。
lesson-corner-wedge = 插进边上两枚白子之间，下一手就能拿到标出的角。
lesson-corner-wedge-right = 白方翻不了这枚楔子，你借它占到了角。
lesson-corner-wedge-wrong = 看看左边上的空格。

lesson-title-reversi-beside-corners = 角旁的格子
lesson-beside-diagonal = 标出的格子会打开通往空角的路：走一步不丢角的棋。
lesson-beside-diagonal-right = 白方只有借你在角旁的棋子才能占角。
lesson-beside-diagonal-wrong = 你在角旁的棋子成了跳板。
lesson-beside-edge = 边上紧挨着角的格子也有风险：走一步不丢角的棋。
lesson-beside-edge-right = 很好。下在左上角旁边会立刻丢角。
lesson-beside-edge-wrong = 白方边上的棋子正等在你的棋子后面。
lesson-beside-punish = 白方下在了角旁：在那条对角线上取得一枚白方翻不回去的棋子。
lesson-beside-punish-right = 无论白方怎么下，你都能占角。
lesson-beside-punish-wrong = 从下方瞄准白方的对角线。

lesson-title-reversi-mobility = 行动力
lesson-moves-fewest = 前期可下的位置比子数更重要：让白方的选择越少越好。
lesson-moves-fewest-right = 选择少的一方很快就不得不走坏棋。
lesson-moves-fewest-wrong = 还可以更少。你每翻一枚外围的棋子，白方就多一个可夹的目标。
lesson-moves-quiet = 走一步安静的棋：只翻不挨着空格的棋子。
lesson-moves-quiet-right = 内部的棋子几乎不给对手新的落点。
lesson-moves-quiet-wrong = 这翻到了外围的棋子。瞄准棋群正中的那一枚。
lesson-moves-squeeze = 白方快没棋可下了：只给它留下会送角的下法。
lesson-moves-squeeze-right = 白方再不情愿也得下。高手就是这样赢得角的。
lesson-moves-squeeze-wrong = 沿着边下，别碰白方的外墙。

lesson-title-reversi-parity = 奇偶性
lesson-parity-single = 一片空位里的最后一手能保住所翻的棋子：执白，填上对手无法应的那个空位。
lesson-parity-single-right = 你先填了单独的一格，把成对的两格留到后面。这叫奇偶性。
lesson-parity-single-wrong = 你先动了成对的两格，单独的那一格归了黑方。
lesson-parity-corner = 到了终局，最后一手可能比角更值钱：执白获胜。
lesson-parity-corner-right = 先填单独的一格，黑方只好先动成对的两格。
lesson-parity-corner-wrong = 先填单独的那一格。
lesson-parity-odd = 数一数每片空位有几格，执白下在奇数的那一片。
lesson-parity-odd-right = 奇数的空位自己先下，偶数的留给对手。
lesson-parity-odd-wrong = 那片空位有四格，另一片是三格。

## 骰子扑克

lesson-title-dice-rules = 基本规则
lesson-dice-straight = 填满十行，总分高者获胜：这五颗骰子从 9 连到 K，把它们记为顺子。
lesson-dice-straight-right = 顺子得 20 分。每回合填一行，每行只能用一次。
lesson-dice-straight-wrong = 在记分表上选“顺子”一行。
lesson-dice-throw = 每回合先掷全部五颗骰子：掷吧。
lesson-dice-throw-right = 三个 A！每回合最多掷三次。
lesson-dice-keep = 点击三个 A 把它们保留，再掷其余的骰子。
lesson-dice-keep-right = 第四个 A 来了。保留的骰子不会变。
lesson-dice-keep-wrong = 只保留三个 A，然后再掷。
lesson-dice-third = 五个相同叫五条，得 50 分：保留四个 A，掷最后一次。
lesson-dice-third-right = 这次没中，不过试一试毫无损失。
lesson-dice-third-wrong = 保留四个 A，只掷那个 Q。
lesson-dice-poker = 掷满三次就必须记分：选得分最高的一行。
lesson-dice-poker-right = 四个相同叫四条，得 40 分。记在 A 那一行则每颗 6 分。
lesson-dice-poker-wrong = 四个相同是四条，得分更高。
lesson-dice-full = 你有三个相同再加一对：找到对应的那一行。
lesson-dice-full-right = 葫芦得 30 分。
lesson-dice-full-wrong = 三同加一对是葫芦。
lesson-dice-nothing = 掷得再差也得填一行：放弃最不值钱的那一行。
lesson-dice-nothing-right = 每个 9 只有 1 分，损失很小。记分表填满后，总分高者获胜。
lesson-dice-nothing-wrong = 这一行以后可能得更多分。用最便宜的那一行。

lesson-title-dice-keeping = 保留哪些骰子
lesson-keep-three = 保留最有希望凑成四条的骰子，然后再掷。
lesson-keep-three-right = 三个相同可以变成四条、五条或葫芦。
lesson-keep-three-wrong = 只留三个 K：多留一颗就少一次机会。
lesson-keep-pair = 这把不太好：留下值得发展的骰子，然后再掷。
lesson-keep-pair-right = 除了顺子，每种大牌都从一对开始。单独一个 A 没什么用。
lesson-keep-pair-wrong = 相同比点数大更重要。只留那一对。
lesson-keep-run = 可以追对子，也可以追顺子：留下更好的那组，然后再掷。
lesson-keep-run-right = 来 9 或 A 都能成顺子。掷两次，成功的机会超过一半。
lesson-keep-run-wrong = 10 到 K 两头都能接。留下这四颗。
lesson-keep-for-sheet = 又是同样的四连，但保留和再掷之前先看看记分表。
lesson-keep-for-sheet-right = 顺子已经填过，所以只有两个 K 值得留。
lesson-keep-for-sheet-wrong = 再来一个顺子也没有分。只留那一对。
lesson-keep-four = 第一掷就是四条：把这一回合用足。
lesson-keep-four-right = 五条！四条始终稳稳在手，这一掷没有任何风险。
lesson-keep-four-wrong = 留下四个 Q，只掷那个 9：毫无风险，还可能得到五条。
