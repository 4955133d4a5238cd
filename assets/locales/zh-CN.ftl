# Written by a language model. The ids and arguments are those of en.ftl.
# A line break would show as a space, so no sentence is wrapped here.

app-name = Vis-à-vis
app-tagline = 双人棋盘游戏，中间没有别人。
back = 返回
cancel = 取消
close = 关闭

## First start

name-welcome = 欢迎来到 Vis-à-vis
name-change = 你的名字
name-question = 朋友们该怎么称呼你？
name-field = 你的名字
name-continue = 继续

## Home

home-continue = 继续对局
home-host = 和朋友玩
home-host-detail = 选择游戏并发送邀请链接
home-join = 加入对局
home-seek = 寻找对手
home-local = 在这台电脑上玩
home-no-rivals = 和你下过棋的朋友会显示在这里，方便再来一局。
home-history = 我的对局
home-learn = 学习
learn-daily = 每日一题
learn-offer = 第一次下{ $game }？两分钟学会
guest-learns = 你的朋友正在学习规则
guest-learns-hint = 对方已打开邀请。课程大约需要两分钟。

## Choosing a game

game-tictactoe = 井字棋
game-gomoku = 五子棋
game-renju = 连珠
game-reversi = 黑白棋
game-dice = 扑克骰子
preset-gomoku = 五子棋
preset-gomoku-20 = 五子棋 20 × 20
preset-gomoku-tournament = 比赛五子棋
preset-renju = 连珠
preset-renju-classic = 经典连珠
preset-renju-tournament = 比赛连珠
setup-rules = 规则
setup-players = 人数
setup-two = 两人
setup-alone = 单人，挑战高分
setup-clock = 计时
setup-names = 名字
setup-more = 更多选项
setup-size = 棋盘
setup-win = 获胜条件
setup-opening = 开局
setup-fouls = 禁手
setup-takebacks = 悔棋
setup-first = 谁先走
setup-budget = 每方用时
setup-increment = 每步加时
setup-each-move = 每步限时
setup-invite = 创建邀请
setup-start = 开始
setup-propose = 提议这局游戏
first-player = 玩家 1
second-player = 玩家 2
first-random = 抽签
first-me = 我
first-opponent = 对手
starts = { $name } 先走
board-size = { $size } × { $size }
five-or-more = 五连或更多
exact-five = 恰好五连
opening-free = 自由
opening-center = 天元开局
opening-swap2 = Swap2
opening-rif = RIF 开局
opening-taraguchi10 = 塔拉山口-10
fouls-blocked = 禁手不可落子
fouls-lose = 禁手判负
fouls-claim = 禁手须指出
takebacks-always = 随时
takebacks-own-turn = 轮到自己时
takebacks-never = 不允许
takebacks-limited = { $rule ->
    [never] 不可悔棋
   *[own-turn] 轮到自己时可悔棋
    }
clock-none = 不计时
clock-budget = { $minutes }+{ $seconds }
clock-per-move = 每步 { $seconds } 秒
minutes = { $count } 分钟
seconds = { $count } 秒

## Inviting and joining

waiting-for-friend = 正在等待朋友
waiting-to-begin = 正在开始对局
waiting-to-join = 正在加入
waiting-connecting = 正在连接，最多需要十秒。
invite-send = 把这个链接发给朋友
web-reach = { $reach ->
    [computer] 只有这台电脑上的浏览器能打开它。
    [network] 在同一个 Wi-Fi 或网络里扫码或打开链接即可。
    [unreachable] 浏览器只能在这个网络里打开它：你的路由器没有为它开放端口。朋友在别处的话，请使用带网页的中继。
    [anywhere] 只要没有防火墙阻挡，浏览器应该能从任何地方打开它。
   *[relay] 只要能连上中继，扫码或打开链接即可。
    }
web-unbuilt = 这个版本没有供浏览器使用的网页。请运行“rustup target add wasm32-unknown-unknown”后重新安装。
preview-invites = { $name } 邀请你对局
preview-guest-starts = 客方先行
preview-lots = 抽签决定先行
invite-copy = 复制邀请链接
invite-copy-watch = 复制观战链接
invite-copied = 已复制
join-explanation = 粘贴朋友发来的邀请链接，粘贴整条消息也可以。
join-field = visavis://join/…
join-play = 加入
join-watch = 只观战
join-address-hint = 没有链接？输入房主看到的地址，例如 192.168.1.20，房主就能让你进入。
knocking = 正在请房主让你进入
knocking-words = 对方应当看到相同的单词：
knock-play = { $name } 想要对局
knock-watch = { $name } 想要观战
knock-words = 如果确实是本人，对方会看到这些单词：
knock-admit = 允许进入
knock-refuse = 拒绝

## Near and far

where-title = 你的朋友在哪里？
where-near = 同一网络
where-near-detail = 在家里、学校或单位连着同一个 Wi-Fi
where-listing = 你的对局
where-listed = 公开
where-unlisted = 不公开
where-listed-hint = 这个网络里的人都能在“加入对局”中看到你的名字。由你决定让谁进入。
where-unlisted-hint = 只有拿到链接或地址的人才能找到。
where-far = 在别处
where-far-detail = 在另一个地方，通过互联网连接
where-far-hint = 这会请路由器在对局期间让朋友连入，并向 { $servers } 查询你在互联网上的地址。链接中含有该地址。
where-far-router = 这会请路由器在对局期间让朋友连入。链接中含有你在互联网上的地址。
public-url-field = 可选：你自己的隧道或代理的网址
public-url-hint = 网页链接将指向那里。请让它转发到这台电脑的 TCP 端口 { $port }。
waiting-exploring = 正在确认朋友怎样才能连到你，需要几秒钟。
nearby-title = 这个网络里
nearby-empty = 目前没有人在等待。朋友选择“同一网络”后，对局会自动出现在这里。
nearby-join = 请求加入
reach-computer = 程序以回环地址启动，所以只有这台电脑能连到对局。
reach-offline = 这台电脑没有连接网络，所以只有它自己能进入对局。请先联网，再重新创建邀请。
reach-listed = 只有这个网络里的人能连到对局。他们可以在“加入对局”中看到它，也可以输入 { $address }。
reach-unlisted = 只有这个网络里的人能连到对局。没有链接时可以输入 { $address }。
reach-open = 链接应当在任何地方都能用：这台电脑直接连着互联网。
reach-mapped = 链接应当在任何地方都能用：路由器已同意让朋友连入。
reach-filtered = 你的路由器不让外人主动连入，所以还需要一步：朋友会得到一个回复链接，请对方发回给你。
reach-doubtful = 你的上网方式很难从外面连入。朋友会得到一个回复链接发回给你。如果仍然不行，请改由对方创建对局，或使用中继。
reach-blocked = 互联网没有回应，链接可能只在这个网络里有效。你可能没有联网，或者这个网络屏蔽了游戏（UDP）。
reach-unknown = 不知道你在互联网上的地址，链接可能只在这个网络里有效。朋友会得到一个回复链接，可以试一试。
reply-paste = 朋友发来回复链接了吗？
reply-field = 在这里粘贴回复链接
reply-calling = 正在呼叫朋友…
reply-send = 还差一步：把这个链接发回给朋友
reply-why = 对方的电脑没有回应。多数家用路由器只有在双方同时呼叫时才放行。
reply-copy = 复制回复链接
reply-then = 请保持窗口打开。对方粘贴后，对局会自动开始。
obstacle-blocked = 尚未连通：{ $whose ->
    [own] 你
   *[friend] 朋友
    }的网络似乎屏蔽了游戏（UDP），这在单位和学校很常见。
obstacle-shifting = 尚未连通：{ $whose ->
    [own] 你
   *[friend] 朋友
    }的路由器每次呼叫都换一个端口（对称型 NAT），另一方无法回拨。
obstacle-carrier = 尚未连通：{ $whose ->
    [own] 你
   *[friend] 朋友
    }的运营商让许多用户共用一个地址（运营商级 NAT），移动数据通常如此。
obstacle-unaddressed = 尚未连通：地址查询（STUN）已关闭，所以不知道{ $whose ->
    [own] 你
   *[friend] 朋友
    }在互联网上的地址。
obstacle-silence = 尚未连通。请确认双方都还在等待，并且房主已粘贴回复链接。如果都没问题，那就是防火墙挡住了。
remedy-network = 换一个网络就可以，例如家里的 Wi-Fi 或手机热点。
remedy-relay = 使用中继就可以：房主返回，在“和朋友玩”中选择一个。任何一方的路由器开启 UPnP 也可以。
again-play = 再来一局
again-calling = 正在呼叫 { $name }
again-near = { $name } 一打开 Vis-à-vis 就会收到询问。
again-far = 请 { $name } 也点击“再来一局”。身处两地时，通常需要两台电脑同时呼叫。
again-moved = 如果一直没有反应，说明有一方换了地址，需要新的邀请链接。
again-request = { $name } 想再来一局
again-accept = 开始
again-decline = 现在不行

## Relays

relay-title = 选择中继
relay-explanation = 中继是棋手能看到彼此的会合点，Vis-à-vis 没有自带的中继。朋友或棋社用 visavis-relay 程序启动一个，再把链接给你，粘贴到这里即可。
relay-trust = 中继能看到聊天内容，负责计时，并认定哪些设备属于你。它无法不留痕迹地伪造着法。
relay-field = https://club.example
relay-use = 使用这个中继
relay-meanwhile = 还没有中继？这些不需要中继：
relay-known = 或者选一个用过的：
relay-nearby = 或者选这个网络里的：
relay-fallback = 需要时
relay-only = 总是
relay-not = 从不
relay-choose = 没有。选择一个…
setup-relay = 中继
setup-seek = 寻找对手
seek-waiting = 正在寻找对手
seek-explanation = 你将与 { $relay } 上下一位选择相同游戏和选项的玩家配对。
room-code = 房间码
room-code-hint = 如果朋友使用同一个中继，可以在“加入对局”中输入它。链接则任何人都能用。
room-code-both-hint = 链接会先尝试这台电脑，再尝试中继。如果朋友使用同一个中继，也可以在“加入对局”中输入房间码。
join-code-hint = 也可以输入 { $relay } 上的房间码。
link-relay = 中继 · { $carrier ->
    [websocket] WebSocket · { $millis }
   *[quic] { $millis }
    } 毫秒
absence-relay = 正在重新连接中继
absence-relay-hint = 对局已保存，连接恢复后继续。
relay-key-changed = 这个中继的密钥与已知的不同，所以没有发送任何内容。如果管理员更换了密钥，请粘贴新的链接。
relay-silent = 中继没有回应。请检查链接，并确认网络允许 UDP 通过，或改用它的网址。
relay-stopping = 中继正在关闭。它恢复后对局会继续。
denied-not-a-relay = 那个地址上是一位玩家，而不是中继。请检查中继的链接。
denied-no-room = 中继上没有这个房间。请检查房间码，并确认房主还在等待。
denied-guesses = 你的地址输错房间码的次数太多。请等一分钟。
denied-relay-full = 中继已满。请稍后再试。
denied-relay-busy = 中继正忙于进行中的对局，暂时无法接纳更多人。请一分钟后再试。
denied-address-full = 中继不再接受来自你这个地址的连接。请先关闭另一个对局。
denied-cannot-open = 中继无法创建这个房间。请重试。
denied-name = 你的名字在这个中继上已被占用。请改名；如果它属于你，请在“寻找对手”中登录。
denied-queue = 等待对局的玩家太多。请稍后再试。
denied-banned = 中继管理员已封禁这位玩家。
denied-banned-for = 管理员已将你封禁，还剩 { $time }。进入中继的大厅可查看理由。
relay-kicked = 中继管理员断开了你的连接。
club-title = 棋社的中继
club-explanation = 这个中继需要棋社密码。在这台电脑上只需输入一次。
club-enter = 进入
link-not-a-relay = 这不是中继的链接或地址，或者内容不完整。请重新完整复制。
link-not-a-code = 这不是房间码。房间码由六个字母和数字组成。
link-code-without-relay = 这是房间码。请先在“寻找对手”中选择它所在的中继，或者向对方要链接。
link-is-relay = 这个链接指向中继，而不是对局。请粘贴到“寻找对手”中。

## The lobby

lobby = 大厅
lobby-websocket = 通过 WebSocket
lobby-seek = 快速匹配
lobby-open = 开一桌
lobby-tables = 对局
lobby-ranking = 排行榜
lobby-history = 历史对局
lobby-people = 玩家（{ $count }）
go-lobby = 返回大厅
setup-open = 开桌
setup-stakes = 类型
setup-casual = 休闲
setup-rated = 计分
setup-rated-hint = 计分对局和比赛必须计时，不可悔棋，中途离开判负。
setup-rated-needs-account = 要进行计分对局，请先在大厅注册名字。
filter-all = 全部
filter-everybody = 所有人的
filter-mine = 我的
page-next = 下一页
page-previous = 上一页
page-range = { $first }–{ $last }，共 { $total }
table-title = { $game } · { $first } – { $second }
table-free-seat = 空位
table-free-opening = 自由开局
table-sit = 入座
table-watch = 观战
table-full = 准备中
table-heading = { $number } 号桌：{ $state }
table-waiting = 等待有人入座
table-waiting-for = 等待 { $name } 准备
table-with = { $name } 坐在对面
table-other-ready = { $name } 已准备好
table-ready = 准备
table-stand = 离座
activity = { $activity ->
    [seated] 已入座
    [seeking] 匹配中
    [playing] 对局中
    [watching] 观战中
   *[free] 空闲
    }
player-registered = 已注册的玩家。
player-guest = 游客，这个名字谁都可以用。
player-challenge = 挑战
player-tell = 私信
player-games = 对局
player-block = 屏蔽
player-unblock = 取消屏蔽
challenge-title = 挑战 { $name }
challenge-sent = 等待 { $name } 回应
challenge-received = { $name } 向你发起挑战
challenge-declined = { $name } 拒绝了你的挑战。
challenge-lapsed = 你与 { $name } 之间的挑战已取消。
whisper-to = 私信 { $name }
whisper-from = { $name } 的私信
ranking-place = { $place }. { $name }
ranking-games = { $count } 局计分对局
ranking-empty = 这个游戏还没有计分对局。
rating-change = 你的等级分现在是 { $rating }（{ $change }）。
past-games-empty = 还没有已结束的公开对局。
past-game-won = { $winner } 胜 { $loser }{ $reason ->
    [resigned] （认输）
    [abandoned] （离开）
    [time] （超时）
   *[other] { "" }
    }
past-game-drawn = { $first } 与 { $second } 战平
past-game-save = 保存
past-game-saved = 已保存
account-guest = { $name } · 登录或注册
account-open = 登录或改名
account-stand-in = 名字 { $wanted } 在这里已被占用，你暂时叫 { $name }。
account-rename = 改名
account-rename-hint = 游客只需要一个没人在用的名字。
account-register = 注册
account-register-hint = 在这个中继上保留你的名字，以便进行计分对局并在其他电脑上登录。密码至少需要 { $shortest } 个字符。不要使用你在别处用的密码：中继能看到它。
account-log-in = 登录
account-log-in-hint = 这台电脑会保持登录，直到你退出。
account-log-out = 退出登录
account-change = 修改密码
account-change-hint = 设置新密码后，你的其他电脑会退出登录。
account-changed = 密码已更改，你的其他设备已退出登录。
account-provisional = 带 ? 的等级分只依据少量近期对局。
account-no-password = 请输入密码。
account-mismatch = 两次输入的密码不同。
account-blocked = 已屏蔽。点击名字可取消屏蔽：
password-field = 密码
new-password-field = 新密码
repeat-password-field = 再次输入新密码
leave-rated = 这是计分对局，离开即判负。
lobby-replaced = 你已从另一个窗口或另一台电脑进入这个大厅。
lobby-lost = 与中继的连接已断开。恢复后请重试。
lobby-too-fast = 操作太频繁。请稍等再试。
lobby-nobody = { $name } 不在大厅。
lobby-yourself = 那是你自己。
lobby-busy = { $name } 正忙于另一个对局或挑战。
lobby-blocked = 你与 { $name } 之间有一方屏蔽了另一方，无法这样做。
lobby-not-blocked = 你没有屏蔽 { $name }。
lobby-too-many-blocked = 屏蔽人数已达上限。请先取消屏蔽某个人。
lobby-no-table = 那张棋桌已关闭。
lobby-table-full = 那张棋桌的两个座位都有人了。
lobby-too-many-tables = 中继的棋桌数已达上限。请选一桌入座，或稍后再试。
lobby-nothing-to-watch = 那张棋桌没有正在进行的对局。
lobby-not-seated = 请先入座。
lobby-no-challenge = 那个挑战已取消。
lobby-rated = 计分对局需要两位已注册的玩家。
lobby-name-taken = 名字 { $name } 已被占用。请另选一个；如果它属于你，请登录。
lobby-no-account = 这个中继上没有人注册过 { $name }。
lobby-wrong-password = 密码错误。
lobby-short-password = 密码至少需要 { $shortest } 个字符。
lobby-attempts = 尝试次数太多。请等一分钟。
lobby-not-logged-in = 你还没有登录。
lobby-no-game = 中继上已经没有那个对局了。
lobby-game-gone = 有一位玩家离开了，对局没能开始。

## Beside the board

side = { $game ->
    [tictactoe] { $color ->
        [black] X
       *[white] O
    }
    [dice] { $color ->
        [black] 先手
       *[white] 后手
    }
   *[other] { $color ->
        [black] 黑方
       *[white] 白方
    }
    }
you = 你
your-move = 轮到你了
to-move = 行棋中
time-is-short = 时间不多了！
clock-is-running = 轮到你了，这局正在计时。
discs = { $count } 子
link-direct = 直连 · { $carrier ->
    [websocket] WebSocket · { $millis }
   *[quic] { $millis }
    } 毫秒
link-away = 未连接
series-start = 第 { $round } 局
series-tied = 第 { $round } 局 · { $score } 平
series-you-lead = 第 { $round } 局 · 你 { $score } 领先
series-leads = 第 { $round } 局 · { $name } { $score } 领先
moves = 着法
ply-offer = 提出 { $point }
ply-offering = 提出第五手打点
ply-choose = { $color ->
    [black] 选择黑方
   *[white] 选择白方
    }
ply-claim = 禁手！
ply-roll = 掷骰
ply-score = +{ $points } { $row }
step-first = 回到开头（↑）
step-back = 后退一步（←）
step-forward = 前进一步（→）
step-last = 到最新一步（↓）
back-to-present = 回到对局
back-at-present = 你刚才看的是之前的局面。这是当前局面。
replay-only = 这是回放。请用方向键或滑块逐步查看。
take-back = 悔棋
draw = 求和
resign = 认输
leave = 离开
pass = 停一手
claim-foul = 指出禁手
forced-pass = { $name } 无处可下，跳过一手
passed = { $name } 停了一手
chat = 聊天
phrase-good-luck = 祝你好运！
phrase-well-played = 下得好！
phrase-thanks = 谢谢！
phrase-oops = 哎呀！
phrases = 快捷短语和表情
chat-unread = 聊天（{ $count }）
chat-field = 说点什么…
lobby-chat-field = 对大厅说点什么…
chat-spectator = { $name }（观众）
chat-strike = 从直播画面中删去
watching = { $count ->
    [0] 没有人观战
   *[other] { $count } 人观战
    }

## Openings

opening-theirs = { $phase ->
    [choose] { $name } 正在选择执黑或执白。
    [offer] { $name } 正在给出第五手打点，由你保留其中一个。
    [pick] { $name } 正在选择保留哪个第五手。
   *[place] { $name } 正在摆放开局棋子。
    }
step-swap2-three = 摆放两枚黑子和一枚白子
step-swap2-fourth = 先下一颗白子，再下一颗黑子
step-swap2-fifth = 现在下一枚黑子
step-next-stone = 下一枚是{ $color ->
    [black] 黑子
   *[white] 白子
    }。
step-fair = 尽量保持均势：接下来由对手选择颜色。
step-place = { $zone ->
    [0] 在任意位置
    [1] 在天元
   *[other] 在标出的 { $zone } × { $zone } 范围内
    }下一枚{ $color ->
    [black] 黑子
   *[white] 白子
    }
step-choose = 选择你的颜色
step-or-add = 接下来白方落子。也可以再加两子，由对手选择。
step-or-offer = 接下来黑方落子。也可以继续执黑，提出十个第五手打点，由白方留下一个。
step-offer = 给出{ $total ->
    [2] 两
   *[other] 十
    }个第五手打点
step-offer-left = 还差 { $left } 个。白方保留其中一个。各点不能互相对称。
step-pick = 保留一枚带编号的棋子
step-pick-hint = 点击黑方必须下的那一枚，然后轮到你。
take-black = 执黑
take-white = 执白
add-two = 再加两子
offer-ten = 提出十个打点
foul-double-three = 三三
foul-double-four = 四四
foul-overline = 长连

## Dice

face-9 = 9
face-10 = 10
face-j = J
face-q = Q
face-k = K
face-a = A
row-nines = 9
row-tens = 10
row-jacks = J
row-queens = Q
row-kings = K
row-aces = A
row-straight = 顺子
row-full = 葫芦
row-poker = 四条
row-grande = 五条
row-hint-face = 每颗 { $points } 分
row-hint-straight = 五连顺：20
row-hint-full = 三同加对：30
row-hint-poker = 四同：40
row-hint-grande = 五同：50
call-straight = 顺子！
call-full = 葫芦！
call-poker = 四条！
call-grande = 五条！
dice-total = 总分
dice-kept = 保留
dice-roll = { $left ->
    [3] 掷骰子
   *[other] 再掷一次（还剩 { $left } 次）
    }
dice-throws-left = { $left ->
    [0] 不能再掷了
   *[other] 还能掷 { $left } 次
    }
dice-must-score = 现在在记分表上选一行。
new-game = 新游戏
new-game-question = 开始新的一局？
record = 新纪录！
high-scores = 高分榜
high-scores-empty = 还没有成绩。请选择“在这台电脑上玩”，再选扑克骰子的单人模式。
high-scores-explanation = 单人扑克骰子。最优玩法平均得 147.44 分。
high-score-place = 高分榜第 { $place } 名
score-with-hints = { $name }（用过提示）

## Offers

accept = 接受
decline = 拒绝
withdraw = 撤回
rematch = 再来一局
other-game = 换个游戏
new-opponent = 换个对手
go-home = 返回主界面
offer-received = { $kind ->
    [draw] { $name } 提议和棋
    [takeback] { $name } 请求悔棋
   *[rematch] { $name } 提议再来一局
    }
offer-other-game = { $name } 提议玩{ $game }
offer-waiting = { $kind ->
    [draw] 你已向 { $name } 提议和棋。
    [takeback] 你已向 { $name } 请求悔棋。
   *[rematch] 你已邀请 { $name } 再来一局。
    }
offer-accepted = { $kind ->
    [draw] 和棋已被接受。
    [takeback] 悔棋已被同意。
   *[rematch] 下一局已被接受。
    }
offer-declined = { $kind ->
    [draw] 和棋已被拒绝。
    [takeback] 悔棋已被拒绝。
   *[rematch] 下一局已被拒绝。
    }
offer-lapsed = { $kind ->
    [draw] 和棋提议已失效。
    [takeback] 悔棋请求已失效。
   *[rematch] 再来一局的提议已失效。
    }

## Absences

absence-away = 等待 { $name } 回来（{ $time }）
absence-awaited = 等待 { $name } 继续这局
absence-put-aside = { $name } 已封盘
absence-put-aside-hint = 对局已保存。改天可以用“继续对局”下完。
absence-left = { $name } 已离开
absence-gone = { $name } 未连接
countdown = { $kind ->
    [start] 等待对局开始：{ $seconds } 秒
    [your-first-move] 你的第一手：{ $seconds } 秒
    [their-first-move] { $name } 的第一手：{ $seconds } 秒
    [your-move] 轮到你：{ $seconds } 秒
   *[their-move] 轮到 { $name }：{ $seconds } 秒
    }
countdown-calls-off = 超时后对局取消，不计成绩。
countdown-loses = 届时仍未落子的一方判负。
called-off-in = 对局将在 { $seconds } 秒后取消。
clock-added = 计分对局、比赛和排队对局必须计时，本局采用 { $clock }。
claim-in = { $seconds } 秒后可以要求判胜。
claim-or-wait = 你可以继续等待，也可以现在结束。
claim-win = 要求判胜
fresh-link-field = 或粘贴新链接后按 ⏎

## Questions

resign-question = 要认输吗？
resign-explanation = 这局将记为 { $name } 负。
resign-confirm = 认输
abort = 作废
abort-explanation = 对局刚刚开始，所以也可以作废，不分胜负。
draw-question = 同意和棋吗？
draw-explanation = 双方各得半分。
draw-confirm = 和棋
leave-question = 要离开这局吗？
leave-untimed = 对局已保存，可以改天下完。
leave-timed = 这局正在计时，离开即判负。
leave-unsaved = 这里无法保存对局，离开即告负。
leave-aborts = 对局刚刚开始，离开即作废，不分胜负。
leave-claims = { $name } 离开太久，你现在离开即要求判胜。
leave-open = { $name } 已离开且时间用尽。你离开不会判负。
leave-and-abort = 离开并作废
leave-and-claim = 离开并要求判胜
leave-anyway = 离开
leave-and-lose = 离开并判负
continue-later = 以后继续
spectators = 观众
spectators-explanation = 房主有观战链接。观众有自己的聊天，玩家在对局结束后才能看到。
spectator-remove = 移除
gallery-open = 对局中显示观众的聊天
gallery-agreed = 需要双方同意。{ $name } 已同意。
gallery-not-agreed = 需要双方同意。{ $name } 尚未同意。

## Results

result-you-win = 你赢了
result-you-lose = 你输了
result-wins = { $name } 获胜
result-claims = { $name } 要求判胜
result-draw = 和棋
result-aborted = 已作废
result-called-off = 已取消
result-over = 游戏结束
reason-line = { $game ->
    [tictactoe] 三子连线。
   *[other] 五子连线。
    }
reason-score = { $margin ->
    [0] { $high } 比 { $low }。
   *[other] { $high } 比 { $low }，多 { $margin } { $game ->
        [reversi] 子
       *[dice] 分
    }。
    }
reason-total = { $points } 分。
reason-foul = { $name } 走出了{ $foul }禁手。
reason-other = { $reason ->
    [full] 棋盘已满。
    [passes] 双方都停了一手。
    [resigned] { $name } 认输。
    [time] { $name } 超时。
    [abandoned] { $name } 离开了对局。
    [agreed] 双方同意。
   *[aborted] 这局不计成绩。
    }
reason-ruled = { $ruling ->
    [not-started] 对局未能开始，不计成绩。
    [no-first-move] 双方都落子之前，有一方离开或等待过久。这局不计成绩。
    [outage] 中继故障使一方无法继续，或对局被主办者、运营者终止。这局不计成绩。
    [absence] 中继裁定：{ $name } 离开或不落子的时间过长。
   *[time] 中继裁定：{ $name } 超时。
    }
reason-one-sided = 这是单方面的主张，不计入总比分。
reason-tournament = 在比赛中，中止对局或不开始的一方判负。如果双方都没有责任，对局会重新进行。

## My games

summary-against = { $game }，对手 { $name }
summary-between = { $game }，{ $first } 对 { $second }
summary-alone = { $game }，{ $name } 单人
summary-undelivered = { $name } 还不知道对局的结果
history-empty = 你下的每一局都会保存，并列在这里。
history-unfinished = 未结束
history-won = 胜
history-lost = 负
history-games = 对局
history-opponents = 我的战绩
history-record = { $won } 胜 · { $drawn } 和 · { $lost } 负
history-search = 搜索名字和日期
history-reading = 正在首次检查对局：还剩 { $count } 局
history-delete = 删除
delete-question = 删除这局棋？
delete-explanation = 这局棋及其聊天记录将从这台电脑上永久删除。
delete-unfinished = 删除后你将无法下完这局棋，对手可能会要求判胜。
history-replay = 回放
history-more = 显示更多
history-damaged = 这个文件无法打开，已保持原样

## Rules

rules = 规则
rules-tictactoe = 双方轮流在空格里做记号。先在一行、一列或一条对角线上连成三个的一方获胜。
rules-tictactoe-1 = X 先走。
rules-tictactoe-2 = 三子连线获胜。
rules-tictactoe-3 = 棋盘下满则和棋。
rules-gomoku = 双方轮流在空的交叉点上落子。先在横、竖或斜向连成五子的一方获胜。六子或更多也算获胜，但采用“恰好五连”时不算，对局继续。棋盘下满则和棋。
rules-gomoku-1 = 黑方先走。棋子下在交叉点上。
rules-gomoku-2 = 两端都空着的活四无法阻挡。
rules-gomoku-3 = 五子连线获胜。
rules-renju = 连珠是对黑方有三种禁手的五子棋，用来抵消先行的优势：三三、四四和长连。只有再下一手合法的棋就能成为活四的三才算活三。恰好连成五子的一手总是获胜。白方没有限制，长连也算获胜。可以停一手，双方连续停一手则和棋。
rules-renju-1 = 三三：一子同时形成两个活三。
rules-renju-2 = 四四：一子同时形成两个四，无论活四还是冲四。
rules-renju-3 = 长连：六子或更多连成一线。
rules-reversi = 落子时，要让它与你的另一枚棋子之间夹住一排对方的棋子。被夹住的棋子全部翻转，每一手至少要翻转一枚。无处可下的一方跳过一手。双方都无处可下时，棋子多的一方获胜。
rules-reversi-1 = 黑方先走。圆点标出可以落子的位置。
rules-reversi-2 = 被夹住的棋子会翻转。
rules-reversi-3 = 最后棋子多的一方获胜。
rules-dice = 每回合最多掷三次。两次之间，点击想保留的骰子，或按 1 到 5；空格键掷骰子。任何一次掷完后，都可以把骰子记入记分表中未用过的一行。不符合要求的那一行会被划掉。十个回合后总分高者获胜；单人游戏则争取登上高分榜。
rules-dice-1 = 顺子：20 分。
rules-dice-2 = 葫芦：30 分。
rules-dice-3 = 四条：40 分。
rules-scoring-title = 计分
rules-scoring = 在各自的行里，每个 9 得 1 分，10 得 2 分，J 得 3 分，Q 得 4 分，K 得 5 分，A 得 6 分。顺子是 9 到 K 或 10 到 A。葫芦是三个相同加另外两个相同。四条是至少四个相同。五条是五个相同，得 50 分。
rules-opening-center = 第一子下在天元，之后自由落子。
rules-opening-swap2 = 一方在任意位置摆放两黑一白。另一方可以执黑、执白，或再添一白一黑并把选择权交回。无论怎样，下一手都是白棋。因为是对方来选，摆成均势最有利。
rules-opening-rif = 一方摆放三子：黑子在天元，白子在中央 3 × 3 内，黑子在 5 × 5 内。另一方选择颜色。白方在任意位置下第四手。黑方给出两个互不对称的第五手，白方保留一个，然后行棋。
rules-opening-taraguchi10 = 第 1 到第 4 手依次下在天元和中央 3 × 3、5 × 5、7 × 7 内，每手之后由另一方选择颜色。第五手下在 9 × 9 内，之后还有一次选择。第四手之后，黑方也可以不选颜色，而在任意位置给出十个第五手，由白方保留一个。
rules-fouls-blocked = 黑方的禁手点标有叉号，不能落子。
rules-fouls-lose = 不作任何标记。黑方下在禁手点即刻判负。
rules-fouls-claim = 不作任何标记。黑方下在禁手点时，白方在下一手之前指出即获胜。指错不受处罚。

## Why a move was not made

illegal-move = 这里不能这样走。
illegal-off-board = 该点在棋盘之外。
illegal-occupied = 这个位置已经有棋子了。
illegal-no-flips = 每一手至少要翻转一枚对方的棋子。请选有圆点的格子。
illegal-pass-in-opening = 开局阶段不能停一手。
illegal-forbidden = 黑方不能下在那里：会形成{ $foul }。
illegal-not-center = 第一子要下在天元。
illegal-zone = 这一子必须下在中央 { $side } × { $side } 的范围内。
illegal-must-choose = 请先选择颜色。
illegal-offered = 这个点你已经给出过了。
illegal-symmetric = 这个点与你给出的另一个点对称。请换一种着法。
illegal-not-offered = 请点击一枚带编号的棋子。
illegal-no-foul = 黑方的上一手不是禁手。仍然轮到你。
illegal-roll-first = 请先掷骰子。
illegal-nothing-to-throw = 请至少留一颗骰子来掷，或选择一行。
illegal-row-used = 这一行已经填过了。
refusal-turn = 现在轮到对方。
refusal-over = 对局已经结束。
refusal-chance = 骰子还没落下。
refusal-takebacks-off = 这局不可悔棋。
refusal-takeback-turn = 这局只有轮到自己时才能请求悔棋。
refusal-takeback-nothing = 你没有可以悔的棋。
refusal-takeback-throw = 掷出的骰子不能反悔。
refusal-abort = 对局已进行太久，不能作废。
refusal-log-full = 这局已达到 { $limit } 步的上限，现在只能以认输结束。
refusal-garbled = 数据已损坏。
refusal-signature = 签名不正确。
refusal-chain = 它与之前的着法接不上。
refusal-hash = 它在对方那里得到的局面与这里不同。
refusal-link = 它提供的骰子随机数不是事先承诺的那个。
refusal-not-agreed = 双方从未同意过这一点。
refusal-terms = 对局条件与约定的不同。
refusal-rules-version = 它使用另一个版本的规则。双方都应更新 Vis-à-vis。

## Settings

settings = 设置
settings-general = 外观和声音
settings-streaming = 直播
settings-keys = 按键
settings-language = 语言
language-system = 跟随系统
language-en = English
language-de = Deutsch
language-zh-cn = 简体中文
settings-theme = 主题
theme-dark = 深色
theme-light = 浅色
theme-high-contrast = 高对比度
settings-scale = 文字大小
scale-hint = 文字和按钮会在窗口容得下的范围内放大。
settings-window = 窗口
full-screen = 全屏
settings-animation = 动画
animation-slow = 慢
animation-normal = 正常
animation-fast = 快
animation-none = 关闭
settings-board = 棋盘
move-numbers = 显示手数
confirm-moves = 每步都要确认
premoves = 预先落子
move-dots = 标出可落子处
confirm-move = 确定选 { $what }？
confirm-strike = 划掉“{ $row }”？
confirm-pass = 确定虚着，不落子？
settings-volume = 音量
mute = 静音
typed-move = { $text }，按回车落子
typed-unknown = 棋盘上没有“{ $text }”。请输入一个字母和一个数字，例如 c3，然后按回车。

## Streaming

settings-privacy = 隐私
streamer-mode = 主播模式
streamer-mode-hint = 主播模式会隐藏地址、链接和房间码，但仍可复制和粘贴。选定中继后，只通过该中继对局，对手不会得知你的地址。
mute-chat = 隐藏聊天
chat-muted = 已在设置中隐藏其他人的聊天。
alias-field = 把对手显示为…
settings-show = 给观众看
stream-window = 直播窗口
overlay = 浏览器源
stream-chat = 显示聊天
stream-hint = 两者都只显示对局，没有任何控件。可以捕获“Vis-a-vis Stream”窗口，或把浏览器源的链接添加到 OBS 以获得透明背景。
settings-layout = 窗口形状
layout-wide = 16:9
layout-square = 正方形
layout-vertical = 竖屏
settings-background = 背景
key-none = 主题色
key-magenta = 品红
key-cyan = 青色
key-blue = 蓝色
color-field = #ff00ff
color-invalid = 颜色请写成六位十六进制数，例如 #ff00ff。
settings-port = 浏览器源端口
port-field = 端口
port-invalid = 端口是 1 到 65535 之间的数字。
overlay-copy = 复制浏览器源链接
overlay-failed = 浏览器源无法使用端口 { $port }：{ $cause }。请在设置中另选一个。
stream-idle = 下一局即将开始
stream-last-game = 上一局：{ $result }
versus = 对
look-classic = 经典
look-flat = 扁平
look-night = 夜光
settings-look = 棋盘外观
stream-series = 总比分：{ $points }
stream-points = { $points } 分
setup-delay = 观战延迟
delay-none = 无
delay-detail = 延迟 { $time }
relay-hidden = 你的中继
relay-numbered = 中继 { $number }
link-hidden = 主播模式隐藏了链接，仍可复制。
reach-near = 只有这个网络里的人能连到对局。
reveal-title = 这会暴露你的地址
reveal-copy = 拿到这个链接的人会得知你电脑的地址。请只发给你信任的人。
reveal-join = 创建这个邀请的人会看到你电脑的地址。
reveal-hint = 使用中继就不会暴露。请在“寻找对手”中选择一个。
reveal-confirm = 仍然继续

## Keys

keys-tab = Tab、Shift+Tab、回车
keys-tab-does = 在按钮之间移动，并按下按钮
keys-escape = Esc
keys-escape-does = 返回；离开输入框或按钮；收起光标
keys-type = h8、回车
keys-type-does = 输入坐标并落子
keys-cursor = 回车、← → ↑ ↓、回车
keys-cursor-does = 在棋盘上显示光标，移动它，并在那里落子
keys-arrows = ← →、↑ ↓
keys-arrows-does = 没有光标时：后退或前进一步，跳到开头或结尾
keys-analysis = 滚轮、空格、Del、Ctrl+V
keys-analysis-does = 复盘时：前后翻看；走最佳一手；删除试下的一手；粘贴局面
keys-dice = 1 到 5、空格
keys-dice-does = 保留骰子，掷骰子
keys-row = 回车、↑ ↓、回车
keys-row-does = 选择记分表的一行并记分
keys-chat = /
keys-chat-does = 输入聊天内容
keys-offer = Ctrl+Z、Ctrl+D
keys-offer-does = 请求悔棋；提议和棋
keys-answer = Ctrl+Y、Ctrl+N
keys-answer-does = 接受或拒绝提议
keys-resign = Ctrl+R
keys-resign-does = 认输；对局结束后提议再来一局
keys-window = F11、Ctrl+M、Ctrl+逗号
keys-window-does = 全屏；静音；设置
keys-help = ?、F1
keys-help-does = 显示这个列表

## Trouble

problem-mismatch = 对方程序发来了无法接受的内容。{ $cause }双方一致的最后局面已保存。
problem-refused-by-peer = 对方程序拒绝了本程序发送的内容。双方一致的最后局面已保存。请确认双方的版本相同。
problem-not-started = 对局还没有开始。
problem-still-playing = 请先下完这一局。
problem-spectating = 你正在观战，不能行棋，但可以和其他观众聊天。
problem-unavailable = 这种对局没有这项功能。
problem-nothing-to-answer = 那个提议已经失效。
problem-seat-taken = 这个数据文件夹的另一份副本占用了你的座位，因此这里已停止。请在那边继续。
problem-awaiting-relay = 你的时间已用尽，除非中继在此期间出了故障。中继恢复后将作出裁定。
problem-place-lost = 与中继断开期间，你的桌位或挑战已失效。
problem-nothing-to-claim = 现在没有可以要求判定的事。
problem-opponent-away = 对手未连接。请等对方回来再试。
problem-too-many-offers = 提议太多了。请稍等再提。
problem-chat-too-fast = 这条消息没有发出。请稍等再发一次。
problem-other-host = 这个链接来自另一位房主。请向对手要这一局的链接。
problem-use-browser = { $cause }链接是 { $link }
problem-no-route = 不知道房主的地址。请要一个新的邀请链接，并粘贴到这里。
problem-other-reply = 这个回复不是来自这一局的客人。请朋友打开你的邀请链接，再发来新的回复。
problem-would-reveal = 主播模式只通过你的中继对局，而这样做会让对方看到你的地址。请向对方要一个你所用中继上的房间码，或关闭主播模式。
problem-not-now = 对方现在不想玩。
problem-nothing-to-resume = 没有未结束的对局可以继续。
net-port-in-use = 端口 { $port } 已被占用。请关闭另一个程序，或启动时不加 --bind。
net-listen = 这台电脑无法在 { $address } 上监听：{ $cause }。请换一个 --bind 地址启动。
net-unknown-host = 找不到名为“{ $host }”的电脑。请检查拼写，或向对方要邀请链接。
net-no-answer = 没有回应。请确认朋友还在等待，并且对方的防火墙允许 Vis-à-vis 通过。如果你们不在同一网络，请对方重新创建对局并选择“在别处”。
net-wrong-key = 那个地址上是别人在创建对局。请向朋友要一个新的邀请链接。
net-update-yours = 对方的 Vis-à-vis 版本更新。请更新后再与对方对局。加入的一方也可以在浏览器中打开房主或中继的网页链接，该页面的版本总是匹配的。
net-update-theirs = 对方的 Vis-à-vis 版本较旧。请让对方更新。加入的一方也可以在浏览器中打开房主或中继的网页链接，该页面的版本总是匹配的。
net-oversized = 对方程序发来了超过 { $limit } 字节的消息，连接已断开。
net-garbled = 对方程序发来了损坏的数据，连接已断开。
net-lost = 连接已断开。请重试。
net-tls = 无法建立安全连接（{ $cause }）。请检查地址，或向对方要邀请链接。
net-http = 该网址返回了“{ $status }”。请检查它是否指向中继或主机。
denied-secret = 这个邀请不属于那里现在的对局。请要一个新链接。
denied-used = 这个邀请已经用过，对局已有两位玩家。请要一个新链接，或者只观战。
denied-full = 这局已有两位玩家。你仍然可以请求观战。
denied-declined = 房主没有让你进入。请向对方要邀请链接。
denied-busy = 房主正在处理另一个人的请求。请稍后再试。
denied-other-match = 房主打开的是另一局。请对方继续你们的那一局。
denied-spectators = 这局的观众已满。请稍后再试。
denied-removed = 房主已把你移出这局。
link-empty = 请先粘贴邀请链接，或输入房主的地址。
link-truncated = 这个链接不完整。请重新完整复制。
link-mistyped = 这个链接有误或不完整。请重新完整复制。
link-newer = 这个链接来自更新版本的 Vis-à-vis。请更新后再使用。
link-is-reply = 这是回复链接。请粘贴到你正在等待朋友的那个界面。
link-not-a-reply = 这不是回复链接。朋友得到的回复链接以 visavis://reply/ 开头。
link-no-invite = 这个网址不含邀请。请复制完整的链接，或在“寻找对手”里输入棋社的网址。
link-unknown = 这既不是邀请链接，也不是地址。链接以 visavis:// 或 http 开头。
file-write = 无法保存，所以这一步没有生效：{ $cause }。请腾出空间或检查 { $path } 的权限，然后重试。
file-read = 无法读取 { $path }：{ $cause }。请检查它的权限。
file-bad-line = { $path } 的第 { $line } 行有错误：{ $cause }。文件保持原样，请自行更正。
file-bad-value = { $path } 第 { $line } 行的“{ $key }”必须是：{ $expected }。文件保持原样，请自行更正。
file-encoding = { $path } 不是 UTF-8 编码（已按 { $encoding } 读取），因此保持原样。请另存为 UTF-8。
file-not-a-match = { $name } 不是保存的对局。
file-newer = { $name } 是由更新版本的 Vis-à-vis 保存的。请更新后再打开。
file-corrupt = { $name } 在第 { $byte } 字节处损坏。
file-invalid = { $name } 含有无效的步骤。{ $cause }
file-open-elsewhere = 这局已在另一个窗口中打开。请在那里继续，或先把它关闭。
file-bad-key = { $path } 中的密钥已损坏。请从备份恢复，或把它移走以生成新的密钥。
file-other-key = 这局是用另一个密钥下的，在这里只能回放。
text-empty = 请先输入名字。
text-too-long = 太长了。最多 { $limit } 个字符。
text-control = 其中含有看不见的控制字符。请去掉后重新输入。

## The computer, reviews and files

home-computer = 与电脑对弈
computer-choice = 对手
computer-name = { $level ->
    [1] 啾啾
    [2] 熊大力
    [3] 狐菲菲
    [4] 小黑
   *[5] 鸮先生
    }
computer-line = { $level ->
    [1] 啾啾刚出壳，常常看漏。
    [2] 熊大力只看得见眼前的一步。
    [3] 狐菲菲会多想几步，喜欢设陷阱。
    [4] 小黑耐心等待，抓住你的第一个失误。
   *[5] 鸮先生几乎什么都看得见，从不松懈。
    }
computer-next = 挑战{ $name }
computer-engine = 其他程序
computer-command = 程序及其参数
computer-protocol = 它必须支持 { $protocol } 协议。
computer-no-command = 请输入启动该程序的命令。带空格的路径请加引号。
home-chat = 与聊天室对弈
computer-chat = 我的聊天室
chat-player = 聊天室
chat-channel = Twitch 频道
chat-channel-field = 你的频道名
chat-channel-hint = 观众输入着法即可投票。
chat-no-channel = 请输入你的 Twitch 频道名，与频道网址中的写法一致。
chat-vote = 投票时长
chat-delay = 直播延迟
chat-link-connecting = 正在连接聊天室…
chat-link-reading = 正在读取 { $channel } 的聊天室
chat-link-down = 暂时收不到投票
chat-link-unreachable = 无法连接聊天室。正在重试，请检查网络。
chat-link-untrusted = 服务器的证书不受信任。请检查本机日期。
chat-link-not-let-in = 频道 { $channel } 没有响应。请检查频道名。
votes-open = 聊天室投票中：{ $seconds } 秒
votes-last = 正在统计最后的投票…
votes-how = 在聊天室投票，例如：{ $examples }
engine-not-started = 无法启动引擎：{ $cause }
engine-other-game = 引擎只能下五子棋、连珠和黑白棋。
engine-silent = 引擎已有 { $seconds } 秒没有应答。
engine-crashed = 引擎已停止运行。
engine-exited = 引擎已停止运行：{ $said }
engine-refused = 引擎拒绝了请求：{ $answer }
engine-illegal = 引擎的应答“{ $answer }”不是合法的着法。
engine-resigned = 引擎认输。
hint = 提示
thinking = 思考中…
review = 复盘
shared-invited = { $name } 正在复盘这局棋
shared-together = 你和 { $name } 正在共用这块棋盘
shared-waiting = { $name } 不在这块棋盘前
shared-start = 一起复盘
shared-join = 加入
shared-leave = 停止共用
edit-position = 编辑局面
database-next = 下一局
database-previous = 上一局
database-empty = 没有对局从这里继续。
database-heading = 文件中的着法 · 黑胜、和、白胜
comment-field = 关于这个局面
comment-done = 完成
comment-write = 写评注
editor-title = 摆设局面
editor-brush = 点击放置
editor-erase = 清除
editor-clear = 清空
editor-reset = 初始局面
editor-copy = 复制局面
editor-paste = 按 Ctrl+V 可粘贴局面，或通向该局面的着法。
editor-over = 这个局面下双方都无法落子。
editor-analyze = 分析
review-ahead = { $name }领先
open-title = 打开文件
open-explanation = 选择文件、将文件拖入此窗口或粘贴其文本。支持着法列表、SGF、Piskvork、GGF、PGN、WTHOR、RenjuNet、Edax 局面和已保存的对局。
open-choose = 选择…
no-file-dialog = 系统的文件对话框没有打开。请直接输入路径。在 Linux 上，对话框需要桌面门户或 zenity。
open-field = 或输入路径，或 f5 d6 这样的着法
open-go = 打开
open-game = 棋类
open-any-game = 按文件所写
open-reading = 读取中…
open-progress = 读取中… 已读取 { $games } 局
open-listing = 读取中… { $total } 局中的 { $listed } 局
open-search = 搜索棋手、赛事和结果
open-found = { $total } 局中的 { $found } 局
open-bad-game = 无法读取第 { $number } 局
save-title = 保存此局
save-move-list = 着法列表
save-picture = 图片
save-field = 保存位置
save-go = 保存
save-replace = 替换
save-exists = 已有同名文件。
save-ending = 请选择上面的一种格式。
save-copy = 复制着法
save-copied = 已复制。
save-done = 已保存。
record-not-a-file = 这不是文件。
record-too-large = 文件最大为 { $size } MiB，最多含 { $games } 局。
record-unknown = 这不是可以打开的格式。
record-foreign = 这是 { $name } 文件，不支持此格式。
record-empty = 其中没有对局。
record-bad-move = 第 { $number } 手（{ $text }）：{ $cause }
record-stops = 在不合规则的一手之前结束。{ $what }
record-bad-stone = 无法在 { $text } 摆放棋子：{ $cause }
record-wrong-game = 这是{ $found }，不是{ $wanted }。
record-bad-field = { $name } 不能是“{ $value }”。
record-cut-off = 棋谱不完整。
record-too-long = 对局过长，或变化嵌套过深。
record-unsupported = 不支持：{ $what }
record-size = 此棋类不支持大小为 { $size } 的棋盘。
record-edited = 不支持在对局或开局过程中摆放或移除棋子。
record-not-a-move = 这不是着法。
record-out-of-turn = 应由另一方行棋。
record-too-long-to-search = 这不是纯着法列表，而其他文本只有不超过 { $size } MiB 时才会查找着法。
record-empty-link = 链接中没有着法，程序也不会访问链接。
record-unclear-game = 这像是黑白棋，但从初始局面起不合规则。如果是其他棋类，请选择该棋类。{ $what }
record-unknown-rule = 无法识别规则“{ $name }”。选择棋类后仍可打开。
record-bad-json = JSON 在第 { $line } 行第 { $column } 列有误。
record-drawing = 不支持这种棋盘图示及其旁的着法。
record-assumed-rule = 未注明已知的规则，按 { $size } × { $size } 的{ $game }读取。
record-assumed-black = 局面未注明轮到哪方，按黑方行棋处理。
record-assumed-white = 局面未注明轮到哪方，按白方行棋处理。
record-assumed-reason = 结果未注明原因，胜负按认输显示，和棋按议和显示。
record-assumed-encoding = 文本按 { $name } 读取，个别字符可能有误。
record-mirrored = 行号按从下往上计，因为只有这样才符合黑白棋规则。
record-joined = 各行按同一局读取，但每行也可能各是一局。
record-skipped-text = 已略过文本：“{ $text }”
record-skipped-points = 已略过坐标：{ $text }
record-skipped-fields = 已略过字段：{ $text }
record-skipped-games = 这是 { $total } 局中的第一局。作为文件打开可列出全部对局。
record-skipped-annotations = 已略过部分变化或注释。
record-skipped-result = 记录的结果“{ $text }”与着法不符，已略过。
record-missing-names = 文件夹中缺少 WTHOR.JOU 或 WTHOR.TRN，因此没有名称。

## The page

page-enter = 进入大厅
page-home = 回到首页
page-retry = 重试
page-needs-link = 要和这个页面的主人对局，请打开对方发来的链接或扫描二维码。
spoken-pairing = { $first } 对 { $second }
page-hosts = { $name } 的对局
page-qr = 链接的二维码
page-send = 发送
page-download = 下载棋谱
page-history = 你的密钥和这些对局保存在此浏览器的这个网址下。清除网站数据会删除它们。
page-theme-system = 跟随系统
page-sound = 声音
page-sound-on = 开
page-keys = 按键：Tab 在控件间切换。在棋盘上用方向键移动、Enter 落子；在别处方向键用于回看着法。1 到 5 保留骰子，/ 进入聊天。
spoken-board = 棋盘，{ $size } 乘 { $size }
spoken-last = { $side }，最后一步
spoken-offered = 候选第 { $number } 子
spoken-forbidden = 黑方禁手
spoken-possible = 可以落子
spoken-score = { $row }：+{ $points }
spoken-taken-back = 已悔棋
page-no-storage = 此浏览器不为这个页面保存任何数据。你可以对局，但刷新或关闭标签页就会失去这局棋。请允许网站数据或退出无痕模式。
page-other-tab = 这局棋已在另一个标签页打开。请在那里继续，或在这里接着下。
page-not-saved = 浏览器无法保存对局（{ $cause }），所以最后一步没有生效。请腾出空间后继续。
page-not-read = 浏览器暂时无法读取你的对局（{ $cause }）。没有任何丢失：请重试，或重启浏览器。
page-lobby-here = 在这里继续
page-lobby-elsewhere = 你正在另一个标签页或设备上的大厅里。你回到这里时，大厅也会回来。
page-may-forget = 这个浏览器可能几天后就忘了你，访客的慢棋会因此丢失。账号可以保住它。
page-get-account = 创建账号
page-how-to-play = 玩法
page-share = 分享
page-menu = 菜单
page-game-gone = 此浏览器里已没有这局棋。
page-computer-missing = 无法加载电脑对手。请检查网络后继续对局。
page-study-missing = 无法载入电脑。请检查网络后重试。
page-study-loading = 正在载入电脑…
page-host-silent = 主机没有回应。请确认对方仍在等待且你们在同一网络，或请对方发新链接。
page-relay-silent = 中继没有回应。请检查网络，或稍后再试。
page-outdated = 此页面已过期
page-outdated-hint = 对方现在运行的是另一个版本的 Vis-à-vis。重新加载页面即可从原处继续。
page-reload = 重新加载
page-room-gone = 这局棋已不再开放：主人已离开或对局已结束。请对方发新链接。
page-name-taken = 这个名字在此中继已被占用。请换一个；如果是你的，请在大厅登录。

## The club

announcement = 公告
link-page = 链接
link-copied-page = 链接已复制。
hours = { $count } 小时
days = { $count } 天
clock-days = 每步 { $count } 天
lobby-mine = 我的对局
lobby-tournaments = 比赛
lobby-moderation = 管理
lobby-chat = 大厅聊天
lobby-chat-unread = 大厅聊天（{ $count }）
lobby-leave-question = 离开大厅？
lobby-leave-table = 你正坐在一张棋桌旁，离开会让出座位。
lobby-leave-tournament = 你正在参加比赛，缺席的对局将被判负。
seeks-heading = 等待对局
seeks-empty = 暂时没有人等待。快速匹配或开一张棋桌后，你会出现在这里。
tables-heading = 棋桌
table-number = { $number } 号桌
table-clear = 请对方离座
seek-take = 应战
seek-at-table = { $ready ->
    [true] 在 { $number } 号桌，已准备
   *[false] 在 { $number } 号桌
    }
seek-any-clock = 任意用时
seek-another = 再加一种棋
seek-practice = 先和电脑下
seek-practice-hint = 匹配会继续。找到对手时，这局会保存，新对局随即开始。
games-return = 回到对局
games-your-move = { $others ->
    [0] 与 { $name } 的对局轮到你了
   *[other] 与 { $name } 及另外 { $others } 局轮到你了
    }
games-running = 你与 { $name } 的对局正在进行
games-their-move = 轮到对方
games-time-left = 还剩 { $time }
games-stay = 对局会跟随你的账号到任何设备。访客的对局和骰子对局只能在原设备上继续。
problem-undelivered = 你的上一步还没有发出。它已保存，等你回到对局或大厅时就会发出。
problem-seat-moved = 这局棋已转到你的另一台设备。重新打开即可在这里继续。
problem-logged-out = 账号密码已更改，这台设备已退出登录。请重新登录。
problem-match-forgotten = 中继已不再保存这局棋。你的副本仍在已保存的对局中。
denied-invites = 你的地址或中继上等待房主的邀请已达上限。请稍后再试。
denied-logged-out = 这局棋属于一个已在此退出的账号。请在大厅登录后再继续。
denied-seat-stays = 这局棋带有骰子或转移次数过多，不能转到其他设备。请在原来的设备上继续。
lobby-absent = { $name } 不在大厅。按天计时的挑战会等对方回来。
lobby-too-many-challenges = 你们之一或中继的未决挑战已达上限。请撤回一个，或稍后再试。
absence-offline = 你已离线
absence-offline-hint = 这台设备没有网络。网络恢复后对局会继续。
claim-later = { $time } 后可以要求判胜。
called-off-later = 对局将在 { $time } 后取消。
unsent = 尚未发出
unsent-hint = 你的这步已保存，连上后会立即发出。
host-away = 正在等待房主
host-away-hint = 房主暂时不在，回来后对局就会开始。
invite-kept = 即使你离开，这份邀请也在一周内有效。对方接受后，对局会出现在大厅里你的对局中。
invite-withdraw = 撤回邀请
games-unread = { $name } 有 { $count } 条新消息
page-notifications = 通知
page-notify = 轮到我时通知我
absence-slow = { $name } 现在不在线
absence-slow-hint = 中继负责计时，你可以随时离开再回来。
absence-held-hint = 对方需要先更新程序，或中继需要对方保存的对局。在此之前对方的计时暂停，最长 30 天。
filter-days = 最近 { $days } 天
ranking-provisional = 暂定
ranking-provisional-hint = 这些等级分依据的近期对局太少，暂不排名。
player-profile = 资料
player-account = 账号
profile-game = 棋类
profile-rating = 等级分
profile-won = 胜
profile-drawn = 和
profile-lost = 负
profile-graph = { $game }：最近 { $count } 局计分对局，{ $low } 至 { $high }
profile-head-to-head = 你对此人 { $won } 胜 { $drawn } 和 { $lost } 负。
whisper-answer = 回复
whisper-read = 已读
whisper-kept = 对方不在线，上线后会收到你的消息。
player-find = 查找玩家
player-find-hint = 只要对方在这里有账号，即使不在线，你也可以给对方留言。
player-find-field = 对方的名字
player-find-send = 查找
line-report = 举报
line-reported = 管理员会看到这条消息。
line-delete = 删除
report-by = 发于 { $time }，由 { $name } 举报
report-dismiss = 保留
reports-empty = 没有举报。点击名字即可处理某条消息或某位玩家。
moderation-done = 已完成。
announce-field = 发给所有人的消息，后来者也能看到
announce-send = 发布
welcome-field = 置顶的欢迎语，留空则取消
welcome-send = 置顶
penalty-mute = 禁言
penalty-ban = 封禁
penalty-title = { $ban ->
    [true] 封禁 { $name }
   *[false] 禁言 { $name }
    }
penalty-field = 理由（对方会看到）
penalty-send = 执行
penalties = 禁言与封禁
penalties-empty = 没有人被禁言或封禁。
penalty-until = { $ban ->
    [true] 封禁至 { $time }：{ $reason }
   *[false] 禁言至 { $time }：{ $reason }
    }
penalty-for-good = 已被中继的运营者永久封禁
penalty-lift = 解除

## Tournaments

tournament-new = 创建比赛
tournament-next = 下一步
tournament-create = 创建
tournament-needs-account = 创建比赛需要账号，请先注册或登录。
tournaments-coming = 正在报名的比赛
tournaments-empty = 这里还没有举办过比赛。
tournament-title = { $system ->
    [swiss] 比赛 { $number }：{ $game }，瑞士制
   *[round-robin] 比赛 { $number }：{ $game }，循环赛
    }
tournament-system-caption = 赛制
tournament-system = { $system ->
    [swiss] 瑞士制
   *[round-robin] 循环赛
    }
tournament-system-hint = { $system ->
    [swiss] 积分相同者对阵，不重复相遇。最多 { $most } 人，可中途加入。
   *[round-robin] 每两人对阵一次。最多 { $most } 人。
    }
tournament-title-field = 比赛名称（可不填）
tournament-tie-break = 同分规则
tournament-rounds = 轮数
tournament-rounds-enough = 自动
tournament-pause = 轮间休息
tournament-start = 开始
tournament-on-word = 由我宣布
tournament-at-time = 定时开始
tournament-players = { $count } 人参赛，由 { $name } 主办
tournament-awaits-word = 由 { $name } 宣布开始
tournament-starts-at = { $time } 开始
tournament-starts-in = { $time } 后开始
tournament-round = 第 { $round } 轮
tournament-round-of = 第 { $round } 轮进行中，共 { $rounds } 轮
tournament-round-in = 第 { $round } 轮将在 { $time } 后开始，共 { $rounds } 轮
tournament-no-winner = 已结束，没有冠军
tournament-you-won = 你赢得了比赛！
tournament-won = { $others ->
    [0] { $name } 赢得了比赛
   *[other] { $name } 与另外 { $others } 人并列第一
    }
tournament-enter = 报名
tournament-withdraw = 退赛
tournament-withdraw-hint = 你不会再被配对，已有的成绩保留。
tournament-open = 查看
tournament-begin = 现在开始
tournament-stop = 结束比赛
tournament-stop-hint = 不再编排新的轮次。正在进行的对局会下完并计入成绩。未到场的选手判弃权。
tournament-export = 保存全部对局
tournament-exported = 已校验并保存 { $count } 局。
tournament-standings = 排名
tournament-crosstable = 对阵表
tournament-boards = 本轮对局
standings-place = 名次
standings-line = 序号
standings-player = 选手
standings-points = 积分
standings-tie-break = { $name ->
    [buchholz] 对手分
    [sonneborn-berger] 小分
    [brightwell] Brightwell
    [discs] 子数
   *[wins] 胜局
    }
standings-withdrawn = { $name }（已退赛）
standings-tie-breaks = { $first ->
    [buchholz] 同分时先比对手分（所有对手的积分之和），再比小分（所胜对手的积分加所和对手积分的一半）。轮空得一分。没有对局的轮次按对手与自己同分计算，但有上限。
    [brightwell] 同分时先比 Brightwell 分（自己的子数加对手积分的六倍），再比子数。
    [discs] 同分时先比子数，再比 Brightwell 分（子数加对手积分的六倍）。
   *[sonneborn-berger] 同分时先比小分（所胜对手的积分加所和对手积分的一半），再比胜局数。
    }
standings-key = 每轮显示对手序号：+ 胜，= 和，− 负，f 弃权，* 主办者裁定，○ 轮空。
board-result = { $basis ->
    [forfeit] { $score }（弃权）
    [organizer] { $score }（主办者裁定）
   *[played] { $score }
    }
board-playing = 进行中
board-waiting = 尚无结果
board-decide = 裁定结果
board-decide-hint = 所有人都会看到这是你的裁定。进行中的对局会结束，等级分不因此改变。

## What the club refuses

problem-banned = 管理员已将你封禁 { $time }：{ $reason }
denied-too-many-slow = 你或中继的慢棋数量已达上限。请先下完一局，或稍后再试。
lobby-no-seek = 这个约战已被接受或撤回。
lobby-too-many-wishes = 最多同时等待 { $most } 种对局。
lobby-not-owner = 只有桌主能请等待中的对方离座。
lobby-cleared = 桌主已请你离座。
lobby-own-game = 这是你自己的对局，请从“我的对局”返回。
lobby-no-running-game = 这局已不在进行。
lobby-too-many-slow = 你们中有一方的慢棋已达 { $most } 局上限。
lobby-slow-full = 中继的慢棋数量已达上限，请稍后再试。
lobby-no-tournament = 没有这场比赛。
lobby-organizes-too-many = 你未结束的比赛已达 { $most } 场上限。
lobby-too-many-tournaments = 中继上未结束的比赛已达 { $most } 场上限。
lobby-bad-tournament = 比赛须为 1 至 { $most } 轮，休息不超过一小时，并在 30 天内开始。
lobby-tournament-full = 这场比赛已达 { $most } 人上限。
lobby-entries-closed = 这场比赛不再接受报名。
lobby-already-entered = 你已参加比赛 { $number }，请先退赛。
lobby-not-entered = 你没有参加任何比赛。
lobby-not-organizer = 只有主办者可以这样做。
lobby-too-few-players = 比赛至少需要两人。
lobby-already-begun = 这场比赛已经开始或已结束。
lobby-no-board = 这场比赛没有这一轮或这一台。
lobby-own-board = 主办者只有下完自己的对局后，才能更改它的结果。
lobby-bad-tie-break = 这种同分规则不适用于该赛制和游戏。
lobby-mailbox-full = { $name } 的未读消息已达上限。
lobby-muted = 管理员已将你禁言 { $time }：{ $reason }
lobby-not-moderator = 只有管理员可以这样做。
lobby-operators-matter = 只有中继的运营者能对 { $name } 这样做。
lobby-bad-penalty = 处罚时长须在一分钟至 30 天之间。
lobby-no-penalty = 管理员没有禁言或封禁名为 { $name } 的人。
lobby-longer-penalty = { $name } 已有更长的同类处罚。如需缩短，请先解除。
lobby-penalty-over = 这项处罚已经结束。
lobby-no-line = 这条消息已不存在。
lobby-too-many-reports = 待处理的举报已达上限，请等管理员查看。
lobby-no-player = 这里没有名为 { $name } 的账号或公开对局。

## 观众与解说

setup-guests = 对手
setup-friend = 一位朋友
setup-viewers = 观众轮流
queue-title = 观众与你对弈
queue-count = { $count ->
    [0] 无人排队
   *[other] { $count } 人排队
    }
queue-score = 胜 { $won } · 和 { $drawn } · 负 { $lost }
queue-up-next = 下一位：{ $name }
queue-calling = 正在呼叫 { $name }…
queue-awaiting = 先到者先下。
queue-next = 下一位
queue-skip = 跳过
queue-remove = 移除
queue-more = 队列…
queue-run = 自动继续
queue-open = 开放排队
queue-once = 每人一局
queue-qr = 在直播中显示二维码
queue-scan = 扫码与我对弈
queue-link-hint = 这个链接每次直播都不变，可以公开。打开它的人会进入队列。
queue-preview = { $name } 正在与观众对弈
queue-join = 加入队列
queue-leave-question = 放弃你的位置？
queue-leave-hint = 再回来就要从队尾重新排起。
queue-leave = 退出排队
queued-place = { $place ->
    [1] 下一位就是你
   *[other] 你排在第 { $place } 位
    }
queued-hint = 切换到其他应用也会保留位置。轮到你时会提醒你。
queued-called = 轮到你了
queued-called-hint = 请在 { $seconds } 秒内回应，否则会被跳过。
queued-accept = 开始对弈
queued-passed = 你被跳过了
queued-passed-hint = 你可以继续观战，或重新排队。
denied-line-ended = 房主现在没有与观众对弈。房主回来后，这个链接仍然有效。
queued-paused = 队列已暂停
queued-paused-hint = 暂时联系不上房主。你的位置会保留十分钟。
queued-elsewhere = 你已在另一个窗口入座
queued-ended = 排队已结束
queue-end-question = 结束排队？
queue-end-hint = 所有排队者都会失去位置，比分将重新计算。你的链接保持不变。
queue-end = 结束排队
queue-new-link = 换新链接
queue-new-link-question = 换一个新链接？
queue-new-link-hint = 旧链接将失效，所有排队者都会失去位置。
problem-link-changed = 你原来的房间代码已被别人使用，因此队列换了新链接。
denied-line-closed = 房主已关闭队列。你仍可以观战。
denied-line-full = 队列已满，请稍后再试。
denied-has-played = 房主与每位观众只下一局，你已经下过了。
stream-analysis = 分析
stream-evaluation = 在直播中显示评估
review-live = 回到实况
marks-hint = 用鼠标右键画圆圈和箭头。
overlay-files-copy = 复制文件夹路径
overlay-files-hint = 用其中的本地文件作为来源，无论哪个程序先启动都能显示。
player-accompany = 跟随观战
accompanying = 正在观看 { $name } 的对局
accompany-stop = 停止
board-watched = 第 { $round } 轮，第 { $board } 台
board-previous = 上一台
board-next = 下一台
