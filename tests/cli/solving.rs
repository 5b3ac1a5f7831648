//! `solve`, `dataset`, `bench`, and how the program behaves in scripts.

use std::io::{BufRead, BufReader, Write};

use serde_json::json;

use crate::support::{Ran, Sandbox};

#[test]
fn each_line_is_answered_and_a_bad_one_does_not_end_the_batch() {
    let long = "1 ".repeat(600_000);
    let input = format!(
        "\u{feff}1 2 3/4 5 6/7 0 8\r\n\r\n1 2 3/4 5 6/8 7 0\n{long}\n2 4/4 2\n2 4/0 0\n1 2 2/4 5 6/7 8 0\n2 6/4 0"
    );
    let lines = Sandbox::new().feed("solve --json -", input.as_bytes()).ends(2, &[]).lines();
    assert_eq!(lines[0], json!({"game": "sliding", "moves": "L", "optimal": true}));
    assert_eq!(lines[4], json!({"game": "2048", "moves": "D", "rule": "2048"}));
    for (index, words) in
        [(1, "unsolvable"), (2, "1 MB"), (3, "game is over"), (5, "3 is missing"), (6, "6 is not a 2048 tile")]
    {
        assert!(lines[index]["error"].as_str().unwrap().contains(words), "{}", lines[index]);
    }
    let utf16: Vec<u8> = "\u{feff}１ ２/０ ３\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(Sandbox::new().feed("solve --json -", &utf16).last()["moves"], "L");
}

#[test]
fn an_answer_comes_before_the_next_line_is_sent() {
    let sandbox = Sandbox::new();
    let mut child = sandbox.command("solve -").spawn().unwrap();
    writeln!(child.stdin.as_ref().unwrap(), "1 2/0 3").unwrap();
    assert!(BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap().starts_with("L "));
    assert!(child.wait().unwrap().success());
}

#[test]
fn input_that_is_no_board_gets_one_line_with_the_cause() {
    let sandbox = Sandbox::new();
    let heic = b"\0\0\0\x1cftypheic\0\0\0\0mif1\n\x01\x02\n\0\x03\n";
    sandbox.write("shot.heic", heic);
    let numbered = b"1  1 2 3 4 5 6 7 0 8\n2  1 2 3 4 5 6 0 7 8\n";
    for (ran, cause) in [
        (sandbox.run("solve shot.heic"), "HEIC"),
        (sandbox.feed("solve -", heic), "not text"),
        (sandbox.feed("solve -", b"[[["), "never closed"),
        (sandbox.feed("solve -", numbered), "line number"),
        (sandbox.feed("solve -", b"some\nwords\n"), "not a tile"),
    ] {
        assert_eq!(ran.ends(2, &[cause]).err.lines().count(), 1, "{cause}");
    }
}

#[test]
fn a_pause_between_rows_does_not_split_a_board() {
    let sandbox = Sandbox::new();
    let child = sandbox.command("solve --json -").spawn().unwrap();
    writeln!(child.stdin.as_ref().unwrap(), "2 4 0 0").unwrap();
    std::thread::sleep(std::time::Duration::from_millis(600));
    writeln!(child.stdin.as_ref().unwrap(), "4 8 0 0\n2 4 0 0\n4 8 0 0").unwrap();
    let lines = Ran::from(child.wait_with_output().unwrap()).ends(0, &[]).lines();
    assert_eq!(lines, [json!({"game": "2048", "moves": "R", "rule": "2048"})]);
}

#[test]
fn goals_metrics_and_steps() {
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.run("solve 1 2 3 4 5 6 0 7 8 --metric lines --json").last()["lines"], 1);
    assert_eq!(sandbox.run("solve 1+2/3+0 --goal 1+0/3+2 --json").last()["moves"], "D");
    sandbox.run("solve 1+2/0+3 --show").ends(0, &["0/1\n 1  2 \n .  3 \n", "1/1 L: slide 3 left\n 1  2 \n 3  . \n"]);
}

#[test]
fn messages_follow_the_language_and_json_does_not() {
    let mut sandbox = Sandbox::new();
    sandbox.run("solve 2+1/3+0 --lang zh").ends(1, &["无解"]);
    sandbox.run("play --help --lang=zh").ends(0, &["示例", "用法", "显示帮助"]);
    sandbox.variables.push(("LC_ALL", "zh_CN.UTF-8".to_owned()));
    if cfg!(target_os = "linux") {
        sandbox.run("solve 2+1/3+0").ends(1, &["无解"]);
    }
    assert!(sandbox.run("solve 2+1/3+0 --json").out.is_ascii());
}

#[test]
fn the_data_set_has_its_published_form() {
    let sandbox = Sandbox::new();
    sandbox
        .run("dataset --depth 1")
        .ends(0, &["deep:1\n1 2 3 \n4 5 6 \n7 9 8 \naction:3\n", "4 5 9 \n7 8 6 \naction:0\n"]);
    sandbox.run("dataset --depth 1 --format csv").ends(0, &["depth,cell0,", "\n1,1,2,3,4,5,6,7,9,8,3\n"]);
    assert_eq!(sandbox.run("dataset --grid 2x2 --json").lines().len(), 12);
    sandbox.run("dataset --counts").ends(0, &["0 1\n1 2\n", "\n31 2\n"]);
    sandbox.run("dataset --grid 4x4").ends(2, &["--depth"]);
}

#[test]
fn a_closed_pipe_is_no_error() {
    let sandbox = Sandbox::new();
    let mut child = sandbox.command("dataset").spawn().unwrap();
    drop(child.stdout.take());
    assert_eq!(Ran::from(child.wait_with_output().unwrap()).ends(0, &[]).err, "");
}

#[test]
fn benchmarks_give_the_same_games_each_time() {
    let sandbox = Sandbox::new();
    let [first, second] = [(); 2].map(|()| sandbox.run("bench 2048 --strategy random --games 200 --json").last());
    assert!(
        first["mean_score"] == second["mean_score"] && (900.0..1300.0).contains(&first["mean_score"].as_f64().unwrap())
    );
    assert_eq!(sandbox.run("bench sliding --grid 3x3 --count 50 --json").last()["proven"], 50);
}

#[test]
fn completions_and_the_man_page_know_the_options() {
    Sandbox::new().run("completions bash").ends(0, &["--max-moves"]);
    Sandbox::new().run("man").ends(0, &["TILEPILOT PLAY", "max\\-moves"]);
}
