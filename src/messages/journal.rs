//! Logs, and what a replay finds.

use super::language::{Language, Words, english_errors, say, sentences};
use super::vision::finding;
use crate::agent::Outcome;
use crate::journal::{Difference, LogFault, Unchecked};

english_errors!(LogFault);

sentences! {
    runs_announced(count, folder, newest):
        "the logs in {folder} have passed 1 GB. {newest} and the runs before it, {count} in all, will be deleted after a day, \
         or sooner if the logs pass 2 GB: move any that you want to keep",
        "{folder} 里的记录已超过 1 GB。{newest} 及更早的记录（共 {count} 个）将在一天后删除，超过 2 GB 时会提前删除：请把想保留的移走";
    runs_deleted(count, newest):
        "deleted {newest} and the runs before it, {count} in all, as announced",
        "已按之前的通知删除 {newest} 及更早的记录（共 {count} 个）";
    see_analysis(run): "to see your mistakes: tilepilot analyse {run}", "想看看哪几步走错了：tilepilot analyse {run}";
    reading_screenshots(): "reading", "正在识别";
    screenshot_left_out(file, reason): "{file} is left out: {reason}", "已跳过 {file}：{reason}";
    not_2048(): "it shows another game, and only 2048 is analysed", "画面里是别的游戏，而只能分析 2048";
    no_move_to_analyse():
        "no move of 2048 was found: play a game under `tilepilot hint`, or give a folder with a screenshot after each move",
        "没有找到 2048 的任何一步：请在 `tilepilot hint` 运行时玩一局，或给出每走一步存一张截图的文件夹";
    moves_not_seen(): "some moves were not seen", "有几步没有看到";
    was_best(played): "{played}: the best", "向{played}：最佳";
    was_nearly_best(played, best): "{played}: nearly as good as {best}", "向{played}：与向{best}相差无几";
    was_not_best(played, best): "{played}: the best was {best}", "向{played}：最佳是向{best}";
    was_mistake(played, best, percent: f32):
        "{played}: a mistake, which loses {percent:.1}% beside {best}",
        "向{played}：失误，比向{best}损失 {percent:.1}%";
    with_chance_left(verdict, tile, left: f64, best: f64):
        "{verdict}; the chance of another {tile} goes from {best:.2}% to {left:.2}%",
        "{verdict}；再合出一个 {tile} 的概率从 {best:.2}% 变为 {left:.2}%";
    analysis_summary(moves, best, score, tile):
        "{moves} seen, of which the best: {best}. They scored {score}, and the best tile is {tile}",
        "共看到 {moves}，其中最佳 {best} 步。得分 {score}，最大数字 {tile}";
    analysis_gaps(count):
        "places where no single move led to the next board, which are not judged: {count}",
        "有 {count} 处无法由一步走到下一个棋盘，未作评判";
    losses_unknown():
        "what a move loses is known only on 4x4, with tiles that merge as in 2048",
        "只有 4x4 且合并规则与 2048 相同时，才能算出每一步的损失";
    no_mistake(): "no move was a mistake", "没有失误";
    worst_mistakes(count):
        "mistakes: {count}. A loss is how much sooner the game would end if it were played well from there. The worst:",
        "失误 {count} 次。损失是指此后即使走得很好，对局也会缩短的比例。最严重的几步：";
    at_look(step): "look {step}", "第 {step} 次看";
    mistake_heading(number, place, verdict): "move {number} ({place}), {verdict}", "第 {number} 步（{place}），{verdict}";
    no_run_here(): "there is no run in that folder: check the path", "这个文件夹里没有记录：请检查路径";
    run_cut_short(): "killed or still going", "被强行结束或还在进行";
    run_by_hand(): "played by hand", "手动对局";
    run_expires(): "to be deleted", "即将删除";
    run_best_score(score): "best score {score}", "最高得分 {score}";
    verdict_with_reason(verdict, reason): "{verdict}: {reason}", "{verdict}：{reason}";
    count_games(count): "{count} games", "{count} 局";
    log_cut_short(): "the log is cut short: the run was killed, or is still going", "记录不完整：运行被强行结束，或还在进行";
    replay_differs(name, step, problem):
        "{name}: step {step} differs: {problem}",
        "{name}：第 {step} 步不一致：{problem}";
    replay_same(name, steps, frames, moves):
        "{name}: as logged: {steps} steps, {frames} frames read again, {moves}",
        "{name}：与记录一致：{steps} 个步骤，重读 {frames} 帧，{moves}";
    replay_unchecked(name, steps, moves):
        "{name}: nothing could be checked: {steps} steps, {moves}",
        "{name}：没有可核对的内容：{steps} 个步骤，{moves}";
    refused_frames_read(count, step, board):
        "frames that gave play no board, and read as one on their own: {count}, first at step {step} as {board}",
        "对局时未取得棋盘、单独看却能读出的画面：{count} 帧，最早在第 {step} 步，读作 {board}";
}

impl Language {
    pub(crate) fn logged_game(self, name: &str) -> String {
        if name == "sliding" { say!(self, "sliding puzzle", "数字华容道") } else { name.to_owned() }
    }

    pub(crate) fn not_checked(self, part: Unchecked, count: u32) -> String {
        let part = match part {
            Unchecked::Actions => say!(
                self,
                "the gestures and endings, since another release played this run by other rules",
                "手势和结局，因为这次运行是另一个版本按不同的规则进行的"
            ),
            Unchecked::DroppedSteps => {
                say!(self, "the steps after the log reached its size limit", "记录达到大小上限之后的步骤")
            }
            Unchecked::NoFrame => say!(self, "boards with no stored frame: {count}", "没有保存画面的棋盘：{count} 个"),
            Unchecked::UnclearFrame => say!(
                self,
                "frames that fit the logged board, but are too unclear to read without it: {count}",
                "与记录的棋盘相符、但单独看不清的画面：{count} 帧"
            ),
            Unchecked::TileNumbers => say!(
                self,
                "which picture or symbol has which number: that was taken from the log, and later frames were read by it",
                "哪个图块或符号对应哪个数字：这取自记录，之后的画面都据此重读"
            ),
            Unchecked::UnknownGame => {
                say!(
                    self,
                    "boards of a game that this release does not have: {count}",
                    "本版本不支持的游戏的棋盘：{count} 个"
                )
            }
        };
        say!(self, "not checked: {part}", "未核对：{part}")
    }
}

impl Words for Difference {
    fn words(&self, language: Language) -> String {
        match self {
            Self::Unreadable(error) => {
                let path = error.path.display();
                say!(language, "its frame {path} is missing or damaged", "它的画面 {path} 已丢失或损坏")
            }
            Self::Black => say!(language, "its frame is black", "它的画面是全黑的"),
            Self::Altered => {
                say!(language, "its frame has been changed since it was stored", "它的画面在保存之后被改动过")
            }
            Self::OffFrame => say!(language, "its board is not on its frame", "它的棋盘不在画面里"),
            Self::Reading { logged, now } => {
                let now = now.as_ref().map_or_else(|refusal| finding(refusal, language), ToString::to_string);
                say!(
                    language,
                    "it was read as {logged}, and now reads differently: {now}",
                    "当时读作 {logged}，现在不同了：{now}"
                )
            }
            Self::Gestures { logged, now } => {
                let [logged, now] = [logged, now].map(|gestures| {
                    if gestures.is_empty() { say!(language, "no gesture", "没有手势") } else { gestures.join("; ") }
                });
                say!(
                    language,
                    "the run went on with {logged}, and now goes on differently, with {now}",
                    "当时接下来是 {logged}，现在不同了，是 {now}"
                )
            }
            Self::Ending { logged, now } => {
                let [logged, now] = [logged, now].map(|ending| ending_words(*ending, language));
                say!(language, "in the log {logged}, and now {now}", "记录里{logged}，现在{now}")
            }
        }
    }
}

fn ending_words(ending: Option<(Outcome, u64)>, language: Language) -> String {
    let Some((outcome, moves)) = ending else { return say!(language, "the game goes on", "对局继续") };
    let outcome = outcome.words(language);
    say!(language, "the game ends as \"{outcome}\" at move {moves}", "对局在第 {moves} 步以“{outcome}”结束")
}

impl Words for LogFault {
    fn words(&self, language: Language) -> String {
        match self {
            Self::DamagedLine { number, error } => say!(
                language,
                "line {number} is damaged ({error}): restore the file, or delete that line",
                "第 {number} 行已损坏（{error}）：请恢复文件，或删除该行"
            ),
            Self::NotARun => say!(
                language,
                "it is not a tilepilot run: give the folder that `play` printed",
                "这不是 tilepilot 的记录：请给出 `play` 打印的文件夹"
            ),
            Self::NoFrames => {
                say!(language, "this run has no frames of a board to animate", "这次记录里没有可做成动画的棋盘画面")
            }
        }
    }
}
