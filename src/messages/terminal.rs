//! What the commands print.

use std::time::Duration;

use super::language::{Language, say, sentences};
use crate::grid::Direction;

impl Language {
    /// A line of `doctor`, by its name in JSON, padded to eight columns.
    pub(crate) fn check_name(self, name: &str) -> String {
        const CHINESE: [(&str, &str); 7] = [
            ("phone", "手机"),
            ("screen", "屏幕"),
            ("capture", "截图"),
            ("input", "触摸"),
            ("board", "棋盘"),
            ("stream", "录屏"),
            ("virtual", "虚拟"),
        ];
        match CHINESE.into_iter().find(|(english, _)| *english == name && self == Self::Chinese) {
            Some((_, chinese)) => format!("{chinese}    "),
            None => format!("{name:8}"),
        }
    }

    pub(crate) fn way(self, direction: Direction) -> String {
        match direction {
            Direction::Up => say!(self, "up", "上"),
            Direction::Down => say!(self, "down", "下"),
            Direction::Left => say!(self, "left", "左"),
            Direction::Right => say!(self, "right", "右"),
        }
    }

    pub(crate) fn count_moves(self, count: u64) -> String {
        if count == 1 { say!(self, "1 move", "1 步") } else { say!(self, "{count} moves", "{count} 步") }
    }

    /// `limit` is 0 if there was none.
    pub(crate) fn games_finished(self, finished: u32, limit: u32) -> String {
        match (finished, limit) {
            (1, 0) => say!(self, "1 game finished", "完成 1 局"),
            (_, 0) => say!(self, "{finished} games finished", "完成 {finished} 局"),
            _ => say!(self, "{finished} of {limit} games finished", "{limit} 局中完成 {finished} 局"),
        }
    }

    pub(crate) fn duration(self, time: Duration) -> String {
        let whole = time.as_secs();
        match (whole / 3600, whole / 60 % 60, whole % 60) {
            (0, 0, _) => say!(self, "{:.1} s", "{:.1} 秒", time.as_secs_f32()),
            (0, minutes, seconds) => say!(self, "{minutes} min {seconds} s", "{minutes} 分 {seconds} 秒"),
            (hours, minutes, _) => say!(self, "{hours} h {minutes} min", "{hours} 小时 {minutes} 分"),
        }
    }

    /// For an estimate, which should not flicker.
    pub(crate) fn rough_duration(self, time: Duration) -> String {
        match time.as_secs() {
            seconds @ 0..=90 => say!(self, "{} s", "{} 秒", seconds.max(1).next_multiple_of(5)),
            seconds @ 91..3600 => say!(self, "{} min", "{} 分钟", (seconds + 30) / 60),
            _ => self.duration(time),
        }
    }
}

sentences! {
    buttons_on_view(labels): "the buttons on view read “{labels}”. To have one pressed, name it with --button ROLE=LABEL",
        "画面上的按钮读作“{labels}”。要按其中某一个，请用 --button 用途=按钮文字 指定";
    pressed(label): "pressed “{label}”", "已按下“{label}”";
    never_pressed(): "never pressed unless named", "除非指定，否则不会按";
    button_read(label, place, role): "button “{label}” at {place}: {role}", "按钮“{label}”，位于 {place}：{role}";
    slide(tiles, way): "slide {tiles} {way}", "把 {tiles} 向{way}滑";
    swipe(way): "swipe {way}", "向{way}滑";
    hint_with_count(step, count): "{step} ({count} left)", "{step}（还剩 {count}）";
    hint_with_rivals(step, rivals): "{step} (of its worth: {rivals})", "{step}（其他方向相当于它的：{rivals}）";
    with_chance(step, tile, percent: f64):
        "{step}; best play makes another {tile} with a chance of {percent:.2}%",
        "{step}；按最佳走法，再合出一个 {tile} 的概率是 {percent:.2}%";
    tiles_to_tap(): "tap these tiles in turn; each letter above is the way that its tile goes:",
        "依次点这些方块；上面的每个字母是方块移动的方向：";
    check_passed(): "ok  ", "正常";
    check_noted(): "note", "注意";
    check_failed(): "FAIL", "失败";
    profile_outdated(name): "the board is not where the profile {name} has it, so it is looked for afresh: calibrate again",
        "棋盘不在配置 {name} 记下的位置，所以重新寻找：请重新校准";
    marks_are_part(grid): "these marks cover only part of a {grid} board: snap them to it, or tick that they are right",
        "标记只盖住了 {grid} 棋盘的一部分：请对齐到棋盘，或勾选确认标记无误";
    marks_have_other_grid(grid): "the board here looks like a {grid}: change the rows and columns, or snap to it",
        "这里的棋盘像是 {grid}：请修改行数和列数，或对齐到棋盘";
    marks_are_off_board(): "these marks do not lie on the board's edges: move the corners, or snap to it",
        "标记没有落在棋盘的边上：请移动四个角，或对齐到棋盘";
    does_not_read_back():
        "this board would not read the same from a profile, so it is not saved: mark its corners more closely",
        "按配置重新识别时得不到同样的棋盘，所以不保存：请把四个角标得更准一些";
    only_when_named(): "used only with --profile", "仅在用 --profile 指定时使用";
    controls_learned(controls): "learned in play: the controls are {controls}", "对局中学到：操作方式是 {controls}";
    faces_learned(): "learned in play: the faces of its tiles", "对局中学到：方块的样子";
    cells_are_no_board(): "these numbers are no board of either game: correct them, with 0 for an empty cell",
        "这些数字不是任何一种游戏的棋盘：请更正，空格写 0";
    hurry_benchmark(games, reached, tile, per_look): "{games} games: {reached}% reach {tile}, at {per_look:.2} moves a look",
        "{games} 局：{reached}% 合出 {tile}，每看一次走 {per_look:.2} 步";
    merge_benchmark(merge, percent, error, boards): "{merge:>5}: {percent:.1}% ± {error:.1} of {boards} boards get through",
        "{merge:>5}：{boards} 个棋盘中 {percent:.1}% ± {error:.1} 过关";
    unmeasured_merge(merges): "--merges measures {merges}: give one of those as --until, or leave it out",
        "--merges 只测 {merges}：请把 --until 设为其中之一，或去掉它";
    estimated(): " (moves and score are estimates)", "（步数和得分为估计值）";
    start_up(milliseconds): "ms from the start of the process to the first look: {milliseconds}", "从进程启动到第一次看屏幕：{milliseconds} 毫秒";
    in_all(timings): "in all{timings}", "合计{timings}";
    stage_find_picture(): "find a picture puzzle and put it together", "寻找拼图并拼好";
    stage_known_picture(): "read it in place by its faces", "按已知的样子原位识别拼图";
    one_of(choices): " [possible values: {choices}]", " [可选：{choices}]";
    by_default(value): " [default: {value}]", " [默认：{value}]";
    no_board_in_file(): "the file holds no board: check the path", "文件里没有棋盘：请检查路径";
    nodes(nodes): ", {nodes} nodes", "，{nodes} 个节点";
    sliding_benchmark(grid, steps, nodes, mean, worst, proven, count, setup):
        "{grid:>5}: {steps:.2} moves{nodes}, {mean:.3} ms (worst {worst:.1}); {proven} of {count} proven; tables {setup:.0} ms",
        "{grid:>5}：{steps:.2} 步{nodes}，{mean:.3} 毫秒（最慢 {worst:.1}）；{count} 个中 {proven} 个已证明最短；建表 {setup:.0} 毫秒";

    strategy_benchmark(name, count, mean, error, per_move, rates):
        "{name:<10} {count:>4} games, mean {mean:>6.0} ± {error:<5.0} {per_move:.4} ms a move; {rates}",
        "{name:<10} {count:>4} 局，平均 {mean:>6.0} ± {error:<5.0} 每步 {per_move:.4} 毫秒；{rates}";

    stage_load(): "load the models", "加载模型";
    stage_find(): "find and read", "寻找并识别";
    stage_find_large(): "the same with four times the pixels", "同上，像素为四倍";
    stage_new_tiles(): "read in place, every tile new", "原位识别，方块都是新的";
    stage_seen_tiles(): "read in place, tiles seen before", "原位识别，方块都见过";
    refused(): " (refused)", "（未识别）";

    button_off_screen(point, width, height):
        "the button at {point} is off this {width}x{height} screen: correct --button",
        "位于 {point} 的按钮不在这块 {width}x{height} 的屏幕上：请更正 --button";
    earlier_file_kept(file): "the earlier file is kept as {file}", "原来的文件保留为 {file}";
    screen(): "screen", "屏幕";
    profile_saved(seen, file, name):
        "{seen}\nsaved as {file}; use it with: tilepilot play --profile \"{name}\"",
        "{seen}\n已保存为 {file}；用法：tilepilot play --profile \"{name}\"";

    until_is_for_2048():
        "--until is for 2048: run `tilepilot demo 2048`",
        "--until 用于 2048：请运行 `tilepilot demo 2048`";

    give_pairing_code(): "give the six digits that the phone shows", "请给出手机上显示的六位数字";
    paired():
        "paired; now use --connect with the address under Wireless debugging",
        "配对成功；现在请用 --connect 加上“无线调试”里显示的地址";
    phone_ready(serial): "{serial}: ready", "{serial}：可用";
    phone_not_ready(serial, state, remedy): "{serial}: {state}: {remedy}", "{serial}：{state}：{remedy}";

    server_at(address): "server at {address}", "服务器位于 {address}";
    adb_not_installed(advice):
        "not installed, so phones are reached directly; for pairing, {advice}",
        "未安装，将直接连接手机；如需配对，{advice}";
    only_for_url(error): "only for --url: {error}", "仅用于 --url：{error}";
    screen_showing(app): "on and unlocked, showing {app}", "已亮屏并解锁，正在显示 {app}";
    front_unknown(): "the phone does not say what is in front", "手机没有说明前台是什么";
    allowed(): "allowed", "已允许";

    close_window(): "close the window or press Ctrl-C to end", "关闭窗口或按 Ctrl-C 结束";

    not_a_saved_profile(name: &str):
        "{name:?} is not a saved profile: `tilepilot profiles` lists them",
        "{name:?} 不是已保存的配置：`tilepilot profiles` 可以列出它们";
    removed(name): "removed {name}", "已删除 {name}";
    built_in(): "built in", "内置";

    reading(file, title, bounds, confidence, board):
        "{file}: {title}, at {bounds}, confidence {confidence:.2}\n{board}",
        "{file}：{title}，位于 {bounds}，置信度 {confidence:.2}\n{board}";

    one_run_only():
        "--html and --gif take exactly one run: give its folder, or `last`",
        "--html 和 --gif 只能用于一次记录：请给出它的文件夹，或 `last`";
    no_run_yet(): "no run is logged yet: try `tilepilot demo`", "还没有任何记录：可以试试 `tilepilot demo`";
    empty_folder(): "there is no run or screenshot in it: check the path", "里面没有记录或截图：请检查路径";
    wrote(file): "wrote {file}", "已写入 {file}";
    next_move(direction): "next move: {direction}", "下一步：{direction}";

    picture_is_for_screenshot(): "--picture is for a screenshot of a picture puzzle: give one, or leave it out",
        "--picture 用于拼图的截图：请给出截图，或去掉它";
    html_is_for_one_board(): "--html takes one board: type it, or give its screenshot", "--html 只能用于一个棋盘：请直接输入，或给出它的截图";
    keys_for_steps(): "Space or → next, ← back, Q quit", "空格或 → 下一步，← 上一步，Q 退出";
    already_solved(): "already solved", "已经是解开的状态";
    no_move_left(): "the game is over: no move changes this board", "游戏结束：没有能改变这个棋盘的走法";
    count_slides(lines): "{lines} slides", "滑动 {lines} 次";
    shortest_solution(spelled, count): "{spelled} ({count}, the fewest possible)", "{spelled}（{count}，已是最少）";
    solution(spelled, count):
        "{spelled} ({count}; a longer --think may find fewer)",
        "{spelled}（{count}；加大 --think 可能更少）";

    give_a_count(): "give a count such as 500k, 200M or 10G", "请给出数量，如 500k、200M 或 10G";
    give_a_rate(): "give a number above 0 and at most 1", "请给出大于 0 且不超过 1 的数";
    would_overwrite(file):
        "{file} would be overwritten by a new network: move it, or give another --output",
        "{file} 会被新的网络覆盖：请移走它，或另给一个 --output";
    training(): "training", "训练中";
    saving(): "saving", "正在保存";
    weights_written(weights, state):
        "wrote {weights}; the same command goes on from {state}",
        "已写入 {weights}；再次运行同一命令会从 {state} 继续";
    training_point(millions, pace, small, large, huge, mean, curve):
        "{millions:7.0}M moves, {pace:.1}M/s a core  2048: {small:3.0}%  16384: {large:3.0}%  32768: {huge:2.0}%  mean {mean:6.0} {curve}",
        "{millions:7.0}M 步，每核每秒 {pace:.1}M  2048: {small:3.0}%  16384: {large:3.0}%  32768: {huge:2.0}%  平均 {mean:6.0} {curve}";

    usage(): "Usage:", "用法：";

    give_a_time(): "give a time from 0 up to about a year", "请给出 0 到大约一年之间的时间";
    shorter_time_first(): "put the shorter time first, as in 500-1500", "请把较短的时间写在前面，如 500-1500";
    give_a_tile(): "give a 2048 tile, such as 2048 or 4096", "请给出 2048 的数字块，如 2048 或 4096";
    give_a_duration(): "give a length of time with its unit, such as 8h, 90m or 1h30m, of at most 8000h",
        "请给出带单位的时长，如 8h、90m 或 1h30m，最多 8000h";
    give_a_button(): "write ROLE=LABEL or ROLE=X,Y, where the role is start, restart, next or continue",
        "请写成 用途=按钮文字 或 用途=X,Y，用途是 start、restart、next 或 continue";
    button_is_never_pressed():
        "a button for an advert, a price, a share, a login or a permission is never pressed: name another",
        "广告、付费、分享、登录和授权的按钮一律不按：请指定别的按钮";
    grid_over_limit(grid, most):
        "{grid} is over the limit of {most}x{most} for a board on screen",
        "{grid} 超过了屏幕上棋盘 {most}x{most} 的上限";
    profile_misfit(name, reason):
        "the profile {name} cannot be used here: {reason}",
        "配置 {name} 不能用在这里：{reason}";
    building_tables(): "building the 4x4 tables, once", "正在生成 4x4 的表（只需一次）";
    weights_unused():
        "only --strategy ntuple uses weights: leave out one of the two",
        "只有 --strategy ntuple 使用权重：请去掉其中一个选项";

    error(): "error:", "错误：";

    mark_board_at(address): "mark the board at {address}", "请在这里标出棋盘：{address}";
    nothing_saved(): "the page was closed, or never opened, and nothing was saved: run it again",
        "页面已关闭或一直没有打开，没有保存：请重新运行";

    log_unwritable(error):
        "the log cannot be written ({error}); play is not affected",
        "无法写入记录（{error}）；不影响对局";
    using_profile(name): "using the profile {name}", "使用配置 {name}";

    give_an_address():
        "write HOST:PORT with an IPv4 host, as the phone shows it",
        "请照手机上显示的写成 主机:端口（IPv4）";
    give_a_page():
        "there is no such file: give one, or an address that starts with https://",
        "没有这个文件：请给出文件，或以 https:// 开头的地址";

    fewest_possible(): ", the fewest possible", "，已是最少";
    plan(shown, count, proof): "plan: {shown} ({count}{proof})", "计划：{shown}（{count}{proof}）";
    timings(capture, read, think, touch, wait):
        "  ms: capture {capture:.0}, read {read:.0}, think {think:.0}, touch {touch:.0}, wait {wait:.0}",
        "  毫秒：截图 {capture:.0}，识别 {read:.0}，思考 {think:.0}，触摸 {touch:.0}，等待 {wait:.0}";

    goal_assumed():
        "the classic goal was assumed, with the blank last. If the game does not react, name its order with --goal",
        "默认按经典顺序（空格在最后）求解。如果游戏没有反应，请用 --goal 指定它的顺序";
    see_replay(log):
        "to see what happened: tilepilot replay \"{log}\" --html run.html",
        "查看经过：tilepilot replay \"{log}\" --html run.html";
    probably(outcome):
        "probably {outcome} (a dialog or the next level hid the last move)",
        "可能{outcome}（对话框或下一关挡住了最后一步）";
    with_score(score, best): ", score {score}, best tile {best}", "，得分 {score}，最大数字 {best}";
    game_result(outcome, moves, time, score): "{outcome}: {moves} in {time}{score}", "{outcome}：{moves}，用时 {time}{score}";

    run_summary(games, moves, time): "{games}: {moves} in {time}", "{games}：共 {moves}，用时 {time}";
    reached_on_try(tile, number): "reached {tile} on try {number}", "第 {number} 局合出了 {tile}";
    not_reached(tile, games): "{tile} was not reached; {games}", "没有合出 {tile}；{games}";
    with_best_score(score, tile): "; best score {score}, best tile {tile}", "；最高得分 {score}，最大数字 {tile}";
    with_mean_score(mean): ", mean score {mean}", "，平均得分 {mean}";

    game_number(number): "game {number}", "第 {number} 局";
    game_of(number, limit): "game {number} of {limit}", "第 {number} 局，共 {limit} 局";
    best_so_far(score, tile): "best so far {score}, tile {tile}", "目前最高 {score} 分，最大 {tile}";
    time_to_tile(time, tile): "about {time} to {tile}", "距合出 {tile} 约 {time}";
    space_pauses(): "Space pauses", "空格键暂停";
    paused(): "paused: press Space to go on", "已暂停：按空格键继续";
    resumed(): "going on", "继续";
    waiting_for_board(finding): "waiting for the board to show again: {finding}", "等待棋盘重新出现：{finding}";
    waiting_for_next_game(): "waiting for the next game", "等待下一局";
    pressed_at(place): "pressed the button at {place}", "已按下位于 {place} 的按钮";
    pressed_page_button(): "pressed the page's own button", "已按下页面自己的按钮";
    events_need_json(): "--events prints JSON: add --json", "--events 输出的是 JSON：请加上 --json";

    score_so_far(score, best): "score {score}, best {best}", "得分 {score}，最大 {best}";
    moves_to_go(count): "{count} to go", "还剩 {count} 步";
    move_made(total, made, progress, pace):
        "move {total}: {made}  {progress}, {pace:.1} moves/s",
        "第 {total} 步：{made}  {progress}，每秒 {pace:.1} 步";
    gestures_sent(sent, of): "gesture {sent} of {of}", "第 {sent} 个手势，共 {of} 个";
    waiting(reason): "waiting: {reason}", "等待中：{reason}";

    examples(): "Examples:", "示例：";
}
