## The analysis board, and learning

percent = { $count }%
hint-because = 提示：{ $what }。{ $why }
hint-prospect = { $motive }{ $prospect }
motive-wins = 直接获胜。
motive-forces-win = 可以强制取胜。
motive-wins-by = 可净胜 { $discs } 子。
motive-blocks = 挡住对方的连线。
motive-stops-four = 阻止对方做成必胜的四。
motive-four = 形成冲四。
motive-three = 形成活三。
motive-claims = 上一手是禁手，指出即可获胜。
motive-open-four = 形成活四，一手挡不住。
motive-fork = 同时形成两个威胁。
motive-threat = 下一手就能连成三个，对手必须挡。
motive-stops-fork = 抢占对手能同时形成两个威胁的点。
motive-stops-attack = 抢占对手能做活三或冲四的点。
motive-twos = 形成 { $count } 个活二，以后可以做活三。
motive-stops-two = 挡住对手可以发展的一条线。
motive-lines = 占住 { $count } 条还空着的线。
motive-holds = 没有紧要的线，这一手不吃亏。
motive-center = 中央向各个方向都有发展空间。
motive-close = 靠近其他棋子，便于连线。
motive-waits = 此时落子对你没有好处。
motive-color = 这个局面下，这一方的前景更好。
motive-even = 保持双方均衡，因为对手可以选择执哪一方。
motive-offer = 这是剩下的打点中最强的。
motive-pick = 在这些打点中，它对黑方最不利。
motive-corner = 占据一个角。
motive-pass = 对手只能停一手。
motive-replies = 留给对手的选择最少。
motive-only-move = 这是唯一能下的一手。
motive-last-move = 填上这个空位，对手无法在旁边应手。
motive-guards-corner = 不会送角，而其他多数下法都会。
motive-quiet = 只翻内部的棋子，不给对手多少新的落点。
motive-edge = 占据边上的格子，那里的棋子不易被翻。
motive-safe-moves = 对手不冒丢角风险的下法有 { $count } 种。
motive-first-throw = 每回合先掷全部五颗骰子。
motive-scores = 可得 { $count } 分。
motive-sacrifices = 放弃损失最小的一栏。
motive-alike = 争取掷出更多相同的点数。
motive-straight = 争取顺子。
motive-full-house = 争取葫芦。
motive-fresh = 这些骰子对空着的栏都不值得保留。
motive-fits = 这些骰子最适合你空着的栏。
motive-points = 预计最终得 { $points } 分。
why-ends-game = 这一手结束了对局，本来还能得到更多。
why-misses-win = 错过了在 { $best } 直接获胜。
why-misses-claim = 没有指出对方的禁手，指出即可获胜。
why-misses-forced-win = 错过了从 { $best } 开始的 { $count } 步胜。
why-misses-block = 没有挡住 { $point }，{ $side }在那里即可连成获胜。
why-allows-open-four = 让对方在 { $point } 做成活四，一手挡不住。
why-allows-two-fours = 让对方在 { $point } 做成双四，只能挡住一个。
why-allows-fork = 让{ $side }在 { $point } 同时形成两个威胁。
why-allows-forced-win = 让{ $side }从 { $point } 开始，{ $count } 步内必胜。
why-foul = 这是黑方的禁手点，下了就输。
why-worse-color = 选了这个局面下前景较差的一方。
why-uneven-opening = 把开局中较好的一方让给了对手。
why-passes = 白送给{ $side }一手。
why-strays = 离其他棋子太远，不能像 { $best } 那样连线或阻挡。
why-wastes-threat = 浪费了一个先手，{ $side }在 { $point } 一挡即可。
why-allows-attack = 让{ $side }在 { $point } 用活三或冲四进攻。
why-misses-attack = 错过了 { $best } 的先手，{ $side }本来必须应。
why-builds-less = 形成的活二比 { $best } 少。
why-leaves-point = 把要点 { $point } 让给了{ $side }。
why-allows-end = 让{ $side }下在 { $point } 直接结束对局并获胜。
why-gives-corner = 送掉了 { $point } 角。
why-misses-corner = 没有占 { $point } 角。
why-beside-corner = 下在空角 { $point } 的斜邻格，{ $side }可能借此占角。
why-misses-pass = 错过了 { $best }，那样{ $side }只能停一手。
why-must-pass = { $side }应在 { $point } 之后就无棋可下。
why-gives-last-move = 让{ $side }在 { $point } 下到这片空位的最后一手。
why-few-safe-moves = 对方应在 { $point } 之后，不冒丢角风险的下法只剩 { $count } 种。
why-opens-moves = 比 { $best } 多留给{ $side } { $count } 种安全的下法。
why-gives-edge = 让{ $side }可以下到边上的 { $point }。
why-turns-outer-discs = 翻了 { $count } 个挨着空格的棋子，给{ $side }打开了落点。
why-opens-square = 让{ $side }可以下 { $point }，而 { $best } 不会。
why-leaves-square = 让{ $side }抢先下到双方都想要的 { $point }。
why-allows-quiet-move = 留给{ $side }安静的一手 { $point }，只翻内部的棋子，几乎不让出落点。
why-allows-reply = 留给{ $side }好棋 { $point }，可翻 { $count } 子。
why-keeps-fewer = 最终留下的棋子比 { $best } 少。
why-stops-early = 还能再掷，却只记了 { $count } 分。
why-throws-on = { $best }本可稳得 { $count } 分，却继续掷。
why-scores-less = 得分少于{ $best }的 { $count } 分。
why-spends-row = 只为 { $count } 分就用掉了这一栏，以后本可得更多。
why-breaks-set = 把值得保留的相同骰子重掷了。
why-wrong-dice = 换一种留法更适合空着的栏：{ $best }。
cost-discs = { $count } 子
cost-about-discs = 约 { $count } 子
cost-points = { $points } 分
score-proved = { $sign ->
    [1] 胜
    [0] 和
   *[other] 负
    }
advice-throw = 全部重掷
advice-keep = 保留 { $faces }
finding-points = 最佳：{ $what }。预计最终得 { $points } 分。
finding-win = 最佳：{ $what }。{ $side }必胜。
finding-chance = 最佳：{ $what }。轮到{ $side }，胜率 { $percent }%。
review-after = 第 { $number } 手，共 { $total } 手
review-set = 摆好的局面
review-counts = { $name }：败着 { $blunders }，失误 { $mistakes }，不够准确 { $inaccuracies }
review-turning-point = 转折点：第 { $number } 手，{ $what }
review-summary = 对局概览
review-trying = 试下 { $what }（第 { $number } 手）
review-costs = { $what }平均损失 { $points } 分。
review-better = 更好：{ $what }
review-fault = { $severity ->
    [inaccuracy] { $what } 不够准确
    [mistake] { $what } 是失误
   *[blunder] { $what } 是败着
    }
review-accuracy = 准确率 { $percent }%
lines-heading = { $state ->
    [solved] 最佳着法 · 已算清
    [done] 最佳着法
   *[thinking] 最佳着法 · 思考中…
    }
show-advice = 显示电脑的建议
delete-tried = 删除这一手及其后续（Del）
retry-start = { $whose ->
    [mine] 重试我的失误（{ $count }）
   *[all] 重试失误（{ $count }）
    }
retry-count = 第 { $number } 处失误，共 { $total } 处
retry-task = { $name } 在这里走了 { $what }。请找出更好的一手。
retry-wrong = { $what } 还不够好，请再试一手。
retry-right = 对，{ $what } 是好棋。
retry-reveal = 显示答案
retry-next = 下一处失误
practice-stop = 返回复盘
play-on = 从这里对弈
play-on-heading = 对阵电脑 { $level }
play-on-turn = 请为{ $side }落子，电脑会应对。
play-on-switch = 让电脑走这一手
review-progress = 分析中… { $percent }%
learn-step = { $game } · 第 { $number } 步，共 { $total } 步
learn-numbered = 第 { $number } 题
learn-own-title = 来自你的对局
learn-rated = 难度 { $rating }
learn-wrong = 这样不行
learn-right = 正确
learn-solved = 解出来了
learn-solution = 正解
learn-rating-change = 你的解题等级分：{ $rating }（{ $change }）
learn-reveal = 查看正解
learn-again = 再试一次
learn-analyze = 分析
learn-next = 下一步
learn-next-lesson = 下一课：{ $title }
learn-next-puzzle = 下一题
learn-to-invite = 返回邀请
learn-daily-detail = { $state ->
    [solved] { $game } · 已解出
   *[open] { $game }
    }
learn-lessons = 课程
learn-puzzles = 习题
learn-opponents = 对手
learn-done = { $title }，已完成
learn-no-puzzles = 黑白棋、五子棋和连珠有习题。
learn-record = 你的等级分是 { $rating }，已解出 { $solved } 题。
learn-solve = 开始解题
learn-own = 来自我的对局（{ $count }）
learn-own-hint = 复盘自己的对局后，其中的失误会出现在这里。
home-learn-detail = 课程与习题
home-now = 马上开始
home-play = 与 { $name } 下{ $game }
home-against = 对手：{ $name }
home-all-beaten = 已战胜全部五位
again-with = 再与 { $name } 对弈
invite-for-spectators = 给观众
invite-one-link = 可在浏览器中打开，也可粘贴到 Vis-à-vis 的“加入对局”。
settings-brand = 个性化
stream-title-field = 直播标题
stream-logo-field = 徽标路径（PNG）
stream-logo-unusable = 无法显示徽标：{ $cause }
stream-webcam = 为摄像头留位
stream-perspective = 透视棋桌
save-film = 动画
save-filming = 正在生成动画：{ $percent }%
