//! Goes through a log once: reads its frames again, and checks what was done about them.

use super::ending::EndingTracker;
use super::entry::{Entry, Line, LoggedLook, MoveCount, RunSettings, checksum};
use super::findings::{Difference, Findings, Readable, Unchecked};
use super::fold::Fold;
use super::log::Log;
use super::reread::Rereader;
use crate::agent::RULES_REVISION;
use crate::vision::Reader;

pub(crate) fn replay(log: &Log, reader: &Reader) -> Findings {
    let fold = settings_by_todays_rules(log).map(Fold::new);
    let can_fold = fold.is_some();
    let mut findings = Replay { log, fold, rereader: Rereader::new(reader), findings: Findings::default() }.run();
    if !can_fold {
        findings.unchecked.insert(Unchecked::Actions, findings.steps);
    }
    findings
}

fn settings_by_todays_rules(log: &Log) -> Option<RunSettings> {
    let Entry::Run { settings, .. } = &log.header else { return None };
    let settings: RunSettings = serde_json::from_value(settings.clone()).ok()?;
    (settings.rules == RULES_REVISION).then_some(settings)
}

struct Replay<'a> {
    log: &'a Log,
    /// `None` if the actions cannot be compared.
    fold: Option<Fold>,
    rereader: Rereader<'a>,
    findings: Findings,
}

impl Replay<'_> {
    fn run(mut self) -> Findings {
        let mut moves = MoveCount::default();
        let mut endings = EndingTracker::default();
        let mut lines = self.log.lines().peekable();
        while let Some(line) = lines.next() {
            if self.findings.difference.is_none()
                && let Err(difference) = self.check(&line, lines.peek().map(|next| &next.entry))
            {
                self.findings.difference = Some((self.findings.steps, difference));
            }
            moves.add(&line.entry);
            self.findings.is_cut_short = !matches!(line.entry, Entry::End { .. });
            self.findings.endings.extend(endings.follow(&line.entry));
            if let Entry::Look(logged) = line.entry {
                self.findings.steps = logged.step;
            }
        }
        Findings { moves: moves.total(), ..self.findings }
    }

    fn check(&mut self, line: &Line, next: Option<&Entry>) -> Result<(), Difference> {
        if line.follows_gap {
            self.fold = None;
            self.findings.leave_unchecked(Unchecked::DroppedSteps);
        }
        if let Some(fold) = &mut self.fold {
            fold.catch_up(line)?;
        }
        match &line.entry {
            Entry::Look(logged) => {
                let last_step = std::mem::replace(&mut self.findings.steps, logged.step);
                self.check_frame(logged)?;
                // Earlier releases logged the look at which a board was lost a second time, with its whole frame.
                if logged.step == last_step {
                    return Ok(());
                }
            }
            Entry::Begin { .. } => self.rereader.begin_game(),
            Entry::End { .. } => self.rereader.end_game(),
            _ => {}
        }
        self.fold.as_mut().map_or(Ok(()), |fold| fold.follow(&line.entry, next))
    }

    fn check_frame(&mut self, logged: &LoggedLook) -> Result<(), Difference> {
        let seen = logged.look.seen();
        let Some(number) = logged.frame else {
            if seen.is_some() {
                self.findings.leave_unchecked(Unchecked::NoFrame);
            }
            return Ok(());
        };
        let frame = self.log.frame(number).map_err(Difference::Unreadable)?;
        let is_intact = logged.checksum.map(|stored| stored == checksum(&frame.0));
        // An advert may really have been black where the board was.
        if is_intact != Some(true) && frame.is_black() {
            return Err(Difference::Black);
        }
        let lattice = logged.lattice_in(frame.size());
        if let Some(seen) = seen {
            self.findings.board_frames += 1;
            let prediction = self.fold.as_ref().and_then(Fold::prediction);
            let unchecked = self.rereader.check(&frame, lattice.ok_or(Difference::OffFrame)?, seen, prediction)?;
            unchecked.into_iter().for_each(|part| self.findings.leave_unchecked(part));
        } else {
            self.findings.refused_frames += 1;
            if let Some(board) = self.rereader.read_refused(&frame, lattice) {
                self.findings.readable.get_or_insert(Readable { count: 0, step: logged.step, board }).count += 1;
            }
        }
        if is_intact == Some(false) { Err(Difference::Altered) } else { Ok(()) }
    }
}
