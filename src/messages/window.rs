//! What the program says in the window. The page's own labels are in `src/web/window`.

use serde::Serialize;

use super::language::{Language, say, sentences};

/// A sentence in both languages, since a page can change its language at any time.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Text {
    en: String,
    zh: String,
}

impl Text {
    pub fn of(words: impl Fn(Language) -> String) -> Self {
        Self { en: words(Language::English), zh: words(Language::Chinese) }
    }

    /// For a name or a figure.
    pub fn same(text: String) -> Self {
        Self { en: text.clone(), zh: text }
    }

    pub fn in_language(self, language: Language) -> String {
        match language {
            Language::English => self.en,
            Language::Chinese => self.zh,
        }
    }
}

sentences! {
    window_is_open(): "tilepilot is open in your browser, at the address above. To end it, close that page.",
        "tilepilot 已在浏览器中打开，地址见上一行。关闭那个页面即可退出。";
    window_is_served(): "open that address in a browser on this computer. Ctrl-C ends tilepilot.",
        "请在这台电脑的浏览器里打开这个地址。按 Ctrl-C 退出。";
    browser_did_not_open(): "no browser could be opened: copy the address into one", "没能打开浏览器：请把地址复制到浏览器里";
    port_unusable(port, error): "port {port} cannot be used ({error}): give another --port, or leave it out",
        "端口 {port} 无法使用（{error}）：请换一个 --port，或去掉它";
    use_printed_address(): "Use the address that tilepilot printed. It changes each time that tilepilot starts.",
        "请使用 tilepilot 显示的地址。它每次启动都会变。";

    already_playing(): "a game is under way: stop it first", "正在对局中：请先停止";
    page_is_not_connected(): "this page has lost touch with tilepilot: reload it", "此页面与 tilepilot 的连接已断开：请刷新";
    picture_is_gone(): "that picture is no longer kept: choose it again", "这张图片已不再保留：请重新选择";
    correction_is_gone(): "that correction is no longer kept: put the board right again", "这次纠正已不再保留：请重新纠正";
    run_is_gone(): "that run is no longer kept: choose another", "这条记录已不存在：请另选一条";
    your_correction(): "(your correction)", "（你的纠正）";
    give_a_plain_name(): "give a name without a slash, and without .json", "请起一个不含斜杠、也不以 .json 结尾的名字";
    best_swipe(): "the best swipe from here", "当前最好的滑法";

    no_phone_yet(): "the phone is not connected: plug it in, and follow the steps under Connect",
        "手机没有连上：请插上手机，并按“连接”页的步骤操作";
    screen_is_on(): "on and unlocked", "已亮屏并解锁";
    touch_refused(): "the phone refuses touches from the computer: turn on the switch that Connect names. Hint works without it",
        "手机拒绝来自电脑的触摸：请打开“连接”页列出的开关。“提示”不受影响";

    marks_unreadable(): "no board can be read for sure there: move the corners onto the board's, check the size, or type the cells",
        "这里读不出棋盘：请把四个角移到棋盘的四角、核对尺寸，或输入各格的数字";
    no_board_on_view(): "no board is in view: open the game, or mark its board by hand",
        "没有看到棋盘：请打开游戏，或手动标出棋盘";
    board_is_unclear(): "the board cannot be read for sure: close anything that lies on it, or mark it by hand",
        "棋盘看不清：请关掉盖在上面的东西，或手动标出它";
    tiles_are_unknown(): "the tiles do not look as they did: close anything that lies on them, or mark the board again",
        "方块的样子变了：请关掉盖在上面的东西，或重新标出棋盘";
    tiles_are_learned(): "one picture cannot tell the order of these tiles. Play can learn it, or you can type their numbers",
        "只凭一张图看不出这些方块的顺序。“自动玩”可以边玩边学，也可以手动输入它们的数字";
    board_is_covered(): "something covers the board: close it", "棋盘被挡住了：请关掉盖在上面的东西";
    board_is_moving(): "the board is not at rest: let it settle, or close anything that lies on it",
        "棋盘没有静止：请等它停下，或关掉盖在上面的东西";
    board_is_cut_off(): "the board seems to be cut off: bring all of it into view, or mark it by hand",
        "棋盘似乎没有显示完整：请让它全部显示出来，或手动标出它";
    board_is_unsolvable(): "this board cannot reach that goal: check that it was read right, or choose another goal",
        "这个棋盘到不了所选的目标：请核对识别结果，或换一个目标顺序";
    game_has_not_started(): "the board is in order or has no move: start a new game, and try again",
        "棋盘已经排好或无法移动：请开始新的一局后重试";
    no_next_game(): "the next game has not begun: start it, or mark the button that does",
        "下一局还没有开始：请手动开始，或标出用来开始的按钮";
    win_dialog_is_up(): "the game waits on its win dialog: close that, or mark its continue button",
        "游戏停在胜利对话框：请手动关闭，或标出“继续”按钮";
    moves_are_ignored(): "the game ignores or undoes the moves: check that it is not paused, and that the board was read right",
        "游戏没有响应或撤销了操作：请确认它没有暂停，并核对识别结果";
    ending_is_unconfirmed(): "the game has not shown that it is won: close what covers the board, or choose another goal",
        "游戏没有显示获胜：请关掉盖在棋盘上的东西，或换一个目标顺序";
}
