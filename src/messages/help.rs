//! The texts of `--help`. Each constant is the English one.

macro_rules! help_texts {
    ($($name:ident: $english:literal, $chinese:literal;)+) => {
        $(pub(crate) const $name: &str = $english;)+
        const OUR_TEXTS: &[(&str, &str)] = &[$(($english, $chinese)),+];
    };
}

const CLAPS_TEXTS: [(&str, &str); 7] = [
    ("Arguments", "参数"),
    ("Options", "选项"),
    ("Commands", "命令"),
    ("Print help", "显示帮助"),
    ("Print version", "显示版本"),
    ("Print this message or the help of the given subcommand(s)", "显示某个命令的帮助"),
    ("Print help for the subcommand(s)", "要显示帮助的命令"),
];

/// A text that is not known stays as it is.
pub(crate) fn in_chinese(english: &str) -> String {
    let known = OUR_TEXTS.iter().chain(&CLAPS_TEXTS).find(|(text, _)| *text == english);
    known.map_or(english, |(_, chinese)| chinese).to_owned()
}

help_texts! {
    EXIT_CODES:
        "Exit codes: 0 done, 1 no board or no solution, 2 bad usage or file, 3 device failure, 130 interrupted.",
        "退出码：0 完成，1 没有棋盘或无解，2 用法或文件有误，3 设备故障，130 被中断。";
    START: "Press the game's start button if the board is not dealt yet", "棋盘还没有发好时，按游戏的开始按钮";
    NO_BUTTONS: "Press nothing off the board but the buttons that you named", "棋盘之外，只按你指定的按钮";
    HINT: "Watch the phone and show each next move, without touching it", "只看不碰手机，提示每一步怎么走";
    CAPTURE: "How frames are taken in play; auto moves to a stream where that proves right and quicker",
        "对局时如何取得画面；auto 会在画面流正确且更快时改用它";
    INPUT: "How touches are sent; auto moves to a virtual touch screen once that has made a move",
        "如何发送触摸；auto 会在虚拟触摸屏成功走出一步后改用它";
    HURRY: "2048: several swipes between looks, for a little strength", "2048：每看一次滑几下，用一点棋力换速度";
    BENCH_TWENTY48_HURRY: "Play as `play --hurry` does, and count the moves to a look", "像 `play --hurry` 那样玩，并统计每看一次走几步";
    BENCH_TWENTY48_MERGES:
        "Play --games boards (100) from shortly before each large merge, or only the merge --until, and count those that get through",
        "从每次大合并（或只是 --until 那一次）之前不久的棋盘开始，玩 --games 个（100），并统计有多少过关";
    OUTPUT_HEADING: "Output", "输出";
    CELLS:
        "What the board shows now, in numbers; its faces are learned from that, whatever they look like",
        "棋盘现在的内容，用数字写出；无论方块是什么样子，都据此学习";
    PICTURE: "The finished picture of a picture puzzle", "拼图完整的图片";
    RULE:
        "2048: how tiles merge, such as ones, fibonacci, threes or powers-of-3 [default: found by itself]",
        "2048：合并的规则，如 ones、fibonacci、threes、powers-of-3 [默认：自动判断]";
    DOCTOR_REPORT:
        "Write what is needed to mend a failure from afar: no screenshot, serial or app's name",
        "写出远程排查故障所需的信息：不含截图、序列号和应用名";
    JSON:
        "Print one JSON object per line on stdout, always in English",
        "在标准输出每行打印一个 JSON 对象，始终为英文";
    LANG: "The language of messages [default: the system's]", "提示所用的语言 [默认：跟随系统]";
    PROFILES: "List, show or remove saved profiles", "列出、查看或删除已保存的配置";
    DOCTOR: "Check each link to the phone, without touching the game", "逐项检查与手机的连接，不碰游戏";
    BENCH: "Measure the solvers or the vision on this computer", "在本机上测量求解器或识别的性能";
    COMPLETIONS: "Print a script that completes commands in your shell", "打印 shell 的命令补全脚本";
    MAN: "Print the man page", "打印 man 手册页";
    BENCH_SLIDING:
        "Solve seeded boards of each size: moves, nodes and time",
        "求解各尺寸的固定随机棋盘：步数、节点数和时间";
    BENCH_TWENTY48:
        "Play seeded games with each strategy: score, tiles and time",
        "用各策略玩固定随机对局：得分、数字块和时间";
    BENCH_VISION: "Find and read a 1080x2400 screen", "在 1080x2400 的屏幕上寻找并识别棋盘";
    BENCH_SLIDING_GRID: "Only this grid [default: 3x3 to 10x10]", "只测这个尺寸 [默认：3x3 到 10x10]";
    BENCH_SLIDING_COUNT: "How many boards of each", "每种尺寸多少个棋盘";
    BENCH_SLIDING_BOARDS:
        "Use these boards, one to a line; what follows a tab, or #, is skipped",
        "使用这些棋盘，每行一个；制表符或 # 之后的内容会被忽略";
    BENCH_TWENTY48_GAMES:
        "Games for each strategy [default: 1000, or 4 for those that search]",
        "每种策略玩多少局 [默认：1000；需要搜索的策略为 4]";
    BENCH_TWENTY48_GRID: "The board's size", "棋盘尺寸";
    BENCH_TWENTY48_UNTIL:
        "End a game at this tile [default: 16384 on grids above 4x4, where games may not end]",
        "合出这个数字即结束一局 [默认：大于 4x4 时为 16384，否则可能玩不完]";
    BENCH_VISION_IMAGE: "A screenshot to use [default: a drawn 4x4 puzzle]", "要用的截图 [默认：画出来的 4x4 华容道]";
    CALIBRATE:
        "Find or mark the board, show what it reads, and save a profile",
        "找到或标出棋盘，显示识别结果，并保存为配置";
    CALIBRATE_NAME: "What to save the profile as", "配置保存成什么名字";
    CALIBRATE_PICK: "Mark the board and the buttons by hand, in the window", "在窗口里手动标出棋盘和按钮";
    CALIBRATE_IMAGE: "Use this screenshot, with no phone", "使用这张截图，不需要手机";
    CALIBRATE_BUTTON: "The start, restart, next or continue button, by its words or its place",
        "用文字或位置指定 start（开始）、restart（重新开始）、next（下一关）或 continue（继续）按钮";
    CALIBRATE_CONTROLS:
        "Sliding: how the game is played [default: learned in the first game]",
        "华容道：游戏的操作方式 [默认：在第一局里学习]";
    CALIBRATE_GOAL:
        "Sliding: classic, blank-first, snake, spiral, descending, or a board",
        "华容道：classic、blank-first、snake、spiral、descending，或一个棋盘";
    CALIBRATE_OVERLAY: "Save a picture of the grid and each cell's reading", "保存标有网格和每格读数的图片";
    DATASET: "Write every sliding position with its depth and best move", "输出华容道的每个局面及其深度和最佳走法";
    DATASET_GRID: "The puzzle's size", "棋盘尺寸";
    DATASET_DEPTH: "Stop at this many moves from the goal", "只输出到距目标这么多步为止";
    DATASET_COUNTS: "Print only how many positions each depth holds", "只打印每个深度的局面数";
    DATASET_FORMAT:
        "In each, the highest number is the blank, and the action is its way: 0 down, 1 up, 2 left, 3 right \
        [default: by the output's ending, or text]",
        "各格式里最大的数字代表空格，action 是空格的方向：0 下，1 上，2 左，3 右 [默认：按输出文件的扩展名，否则为 text]";
    DATASET_OUTPUT: "Write here, and not to stdout", "写到这个文件，而不是标准输出";
    DEMO:
        "Play on a built-in simulated phone, through real pixels and OCR",
        "在内置的模拟手机上演示，走真实的画面和识别流程";
    DEMO_WHICH:
        "2048 stops at the 2048 tile unless --until says otherwise [default: sliding]",
        "2048 默认在合出 2048 时停止，可用 --until 更改 [默认：sliding]";
    DEVICES: "List phones, each with its state and what to do about it", "列出手机、它们的状态和处理办法";
    DEVICES_PAIR: "Pair with a phone under Wireless debugging; needed once", "与“无线调试”中的手机配对；只需一次";
    DEVICES_CODE: "The pairing code", "配对码";
    DEVICES_CONNECT: "Connect to a phone over Wi-Fi", "通过 Wi-Fi 连接手机";
    PLAY: "Play the game that is open on the phone, or on a web page", "玩手机上已打开的游戏，或网页上的游戏";
    PLAY_ALL: "Play on every attached phone at once", "在所有已连接的手机上同时玩";
    PLAY_KEEP_OPEN: "Leave the final board on view until the window is closed", "结束后保留画面，直到窗口被关闭";
    PROFILES_LIST: "List the profiles (the default)", "列出配置（默认）";
    PROFILES_SHOW: "Print one", "打印一个配置";
    PROFILES_REMOVE: "Delete one", "删除一个配置";
    READ: "Print the board in each screenshot", "打印每张截图里的棋盘";
    READ_IMAGES:
        "PNG, JPEG, WebP, BMP, GIF or raw screencap; - is stdin",
        "PNG、JPEG、WebP、BMP、GIF 或 screencap 原始文件；- 表示标准输入";
    READ_OVERLAY:
        "Save a picture of the grid and each cell's reading; numbered for several images",
        "保存标有网格和每格读数的图片；多张时会编号";
    READ_DEBUG: "Save a picture of each stage here", "把每个阶段的图片保存到这里";
    RUNS: "List the runs that are logged, the newest last", "列出已记录的运行，最新的在最后";
    RUNS_FOLDER: "A folder that was given to --log, in place of the usual one", "曾传给 --log 的文件夹，代替默认文件夹";
    REPLAY: "Read a logged run again, or plain screenshots, with no phone", "不用手机，重新识别一次记录或一批截图";
    REPLAY_PATHS:
        "A run's folder or name, `last` for the newest, screenshots, or a folder of either",
        "记录的文件夹或名字、表示最新一次的 `last`、截图，或装着它们的文件夹";
    REPLAY_HTML: "Write a page for stepping through the run", "生成可逐步查看的网页";
    REPLAY_WHOLE_FRAMES:
        "Show all that was logged of each frame, not only the board",
        "显示每帧记录下的全部画面，而不只是棋盘";
    ANALYSE: "Set each move of your 2048 game beside the best one", "把你这局 2048 的每一步与最佳走法对照";
    ANALYSE_PATH:
        "A run's folder or name, `last` for the newest, or a folder with a screenshot after each move",
        "记录的文件夹或名字、表示最新一次的 `last`，或每走一步存一张截图的文件夹";
    ANALYSE_THINK: "Time to think about each move [default: 1]", "每一步的思考时间 [默认：1]";
    REPLAY_GIF: "Write an animation of the board", "生成棋盘的动画";
    SOLVE: "Print a sliding puzzle's solution, or the next 2048 move", "打印华容道的解法，或 2048 的下一步";
    SOLVE_BOARD: "Rows split by /, with 0 for an empty cell; or a text file, a screenshot, or - for stdin",
        "用 / 分行，空格写 0；也可以是文本文件、截图，或表示标准输入的 -";
    SOLVE_GAME: "Which game it is [default: told from the numbers]", "是哪种游戏 [默认：由数字判断]";
    SOLVE_GRID: "The shape of a board written as one flat list", "棋盘写成一行时，它的行数和列数";
    SOLVE_SHOW: "Step through the moves, a key for each", "逐步演示走法，按一次键走一步";
    SOLVE_HTML: "Write a page that steps through the moves, with a screenshot's own tiles",
        "写出一个可以逐步查看走法的网页，方块取自截图";
    UI: "Open the window in your browser: connect, play, hint and solve, with no more commands",
        "在浏览器里打开窗口：连接、自动玩、提示和解题，不用再输入命令";
    UI_IMAGE: "A screenshot to open there, solved", "要在窗口里打开并求解的截图";
    UI_DEMO: "Start on the simulated phone", "从模拟手机开始";
    UI_NO_OPEN: "Only print the address, and serve it until Ctrl-C", "只显示地址，一直运行到按 Ctrl-C";
    UI_PORT: "The port on 127.0.0.1 [default: any that is free]", "127.0.0.1 上的端口 [默认：任一空闲端口]";
    TRAIN:
        "Learn 2048 weights by self-play, on all cores; run it again to go on",
        "用全部核心自我对弈，学习 2048 的权重；再次运行即可继续";
    TRAIN_OUTPUT: "Where to write the weights, for --weights", "权重写到哪里，供 --weights 使用";
    TRAIN_MOVES: "Train until this many moves in all have been learned from", "训练到累计学习这么多步为止";
    TRAIN_CHECKPOINT:
        "The state to resume from and save to [default: the output's name and .checkpoint]",
        "从这里恢复、也保存到这里的训练状态 [默认：输出文件名加 .checkpoint]";
    TRAIN_START:
        "With no checkpoint yet, start from these weights and not from nothing",
        "还没有训练状态时，从这份权重开始，而不是从头开始";
    TRAIN_KEEP:
        "Keep only this many weights, the most used; each takes under two bytes",
        "只保留最常用的这么多个权重；每个不到两字节";
    TRAIN_RATE: "The learning rate; lower it for the last stretch", "学习率；最后阶段可以调低";
    TRAIN_SEED: "Decides the tiles dealt; with one thread, the weights too", "决定出现的数字块；单线程时也决定权重";
    TILEPILOT:
        "Plays sliding puzzles and 2048 on an Android phone, from screenshots.

Examples:
  tilepilot demo                        watch it play, with no phone
  tilepilot doctor                      check the link to your phone
  tilepilot play                        play the game that is open on it
  tilepilot read shot.png               print the board in a screenshot
  tilepilot solve \"1 2 3/4 5 6/7 0 8\"   solve a typed board",
        "看截图，在安卓手机上玩数字华容道和 2048。

示例：
  tilepilot demo                        不用手机，看它演示
  tilepilot doctor                      检查与手机的连接
  tilepilot play                        玩手机上已打开的游戏
  tilepilot read shot.png               打印截图里的棋盘
  tilepilot solve \"1 2 3/4 5 6/7 0 8\"   求解输入的棋盘";
    BOARD_HEADING: "The board (each is found by itself when left out)", "棋盘（省略时自动识别）";
    GAME: "Which game it is", "是哪种游戏";
    GRID: "Its rows and columns, as in 4x4", "行数和列数，如 4x4";
    BOUNDS: "Roughly where it is, in screenshot pixels", "它的大致位置，单位是截图像素";
    PROFILE: "A profile from `calibrate`, or qq-huarongdao", "`calibrate` 保存的配置，或 qq-huarongdao";
    OCR_MODEL: "Read digits with another ocrs recognition model", "用别的 ocrs 识别模型来读数字";
    SOLVER_HEADING: "Choosing moves", "走法";
    GOAL:
        "Sliding: classic (the default), blank-first, snake, spiral, descending, or a board",
        "华容道：classic（默认）、blank-first、snake、spiral、descending，或一个棋盘";
    METRIC:
        "Sliding: what to minimise; `lines` counts a whole line's slide as one, and may tap a far tile to try it [default: tiles]",
        "华容道：要最少化什么；`lines` 把整行滑动算作一步，可能会点远处的方块来试 [默认：tiles]";
    STRATEGY: "2048: how to play [default: ntuple]", "2048：用哪种策略 [默认：ntuple]";
    THINK:
        "About how long to search each board; for sliding, 0 means until proven shortest [default: 700; 5 for 2048]",
        "每个棋盘大约的思考时间；华容道里 0 表示直到证明最短 [默认：700；2048 为 5]";
    LARGE_TABLES:
        "Sliding: prove many 4x4 boards quicker, with 196 MB of tables that are built once",
        "华容道：用 196 MB 的表（只需生成一次）更快地证明大量 4x4 棋盘";
    WEIGHTS: "2048: weights from `train`", "2048：`train` 生成的权重";
    SEED: "Makes whatever is random repeatable", "让随机的部分可以重现";
    PLAY_HEADING: "Playing", "对局";
    DRY_RUN: "Show the board and the plan, and touch nothing", "只显示棋盘和计划，不做任何触摸";
    MAX_MOVES: "Stop after this many moves", "走这么多步后停止";
    UNTIL: "2048: stop at this tile", "2048：合出这个数字时停止";
    GAMES:
        "Play this many games, or with 0 keep going; with --until, stop at the first that reaches the tile",
        "玩这么多局，0 表示不限；配合 --until 时，有一局合出目标就停止";
    FOR: "Stop after this long, as in 8h or 90m; add --games 0 to fill the time", "玩这么久后停止，如 8h 或 90m；加上 --games 0 可一直玩到那时";
    BUTTON: "The start, restart, next or continue button, by its words or its place, if it is not recognised",
        "用文字或位置指定认不出的 start（开始）、restart（重新开始）、next（下一关）或 continue（继续）按钮";
    CONTROLS:
        "Sliding: how the game is played [default: learned from the first moves]",
        "华容道：游戏的操作方式 [默认：从头几步学习]";
    DELAY: "Wait this long between moves, or a random time in the range", "每步之间等待这么久，或在范围内随机";
    PATIENCE: "How long to wait for a board that is missing or does not respond [default: 30; 300 in a game under way]",
        "棋盘不见或没有反应时最多等多久 [默认：30；对局中为 300]";
    LOG: "Log the run here, and not in the usual folder", "把记录写到这里，而不是默认文件夹";
    LOG_FRAMES: "How much of each frame to log", "每帧画面记录多少";
    EVENTS: "With --json, also print a line for each look, plan and touch", "配合 --json，每次查看、计划和触摸也各打印一行";
    VERBOSE: "Show where each move's time goes", "显示每一步的时间花在哪里";
    PHONE_HEADING: "Phone", "手机";
    SERIAL:
        "Which phone, from `tilepilot devices` [default: $ANDROID_SERIAL]",
        "哪台手机，见 `tilepilot devices` [默认：$ANDROID_SERIAL]";
    BROWSER_HEADING: "Browser", "浏览器";
    URL: "Use this web page instead of a phone", "使用这个网页，而不是手机";
    BROWSER:
        "Chromium and Edge count as chrome [default: whichever is installed]",
        "Chromium 和 Edge 算作 chrome [默认：已安装的那个]";
    BROWSER_PATH: "The browser's program", "浏览器程序的位置";
    DRIVER_PATH: "Its chromedriver or geckodriver", "chromedriver 或 geckodriver 的位置";
    WEBDRIVER: "Use a running driver or Selenium Grid, over http", "使用已在运行的驱动或 Selenium Grid（http）";
    HEADLESS: "Show no window", "不显示窗口";
    PIXEL_RATIO:
        "Screen pixels to a page pixel; more helps with tiny digits",
        "每个页面像素对应的屏幕像素数；数字很小时可以调大";
    READ_FROM:
        "Where to read the board [default: the page if it is built like the original 2048]",
        "从哪里读棋盘 [默认：结构同原版 2048 时读页面]";
}
