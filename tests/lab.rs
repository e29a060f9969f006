//! `alkkagi-lab`, run as its users run it.
#![cfg(feature = "lab")]

use std::collections::HashSet;
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};

use serde_json::{Value, json};

fn spawn(arguments: &str) -> Child {
    let mut lab = Command::new(env!("CARGO_BIN_EXE_alkkagi-lab"));
    lab.args(arguments.split(' ')).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap()
}

fn text(arguments: &str, input: impl AsRef<[u8]>) -> (String, i32) {
    let mut lab = spawn(arguments);
    lab.stdin.take().unwrap().write_all(input.as_ref()).unwrap();
    let output = lab.wait_with_output().unwrap();
    (String::from_utf8(output.stdout).unwrap(), output.status.code().unwrap())
}

fn answers(arguments: &str, input: impl AsRef<[u8]>) -> (Vec<Value>, i32) {
    let (output, status) = text(arguments, input);
    (output.lines().map(|line| serde_json::from_str(line).unwrap()).collect(), status)
}

fn opening_with(key: &str, value: Value) -> String {
    let mut line = answers("opening", "").0.remove(0);
    line[key] = value;
    format!("{line}\n")
}

const LONE: &str = r#"{"rules":"classic","stones":[{"side":"black","x":0,"y":0}],"flick":{"stone":0,"angle":0,"power":0.2}}"#;

#[test]
fn a_line_may_give_its_fields_as_a_list() {
    let list = r#"["classic",[["black",0,0]],[0,0,0.2]]"#;
    assert_eq!(answers("shot", list), (answers("shot", LONE).0, 0));
}

#[test]
fn opening_prints_the_position() {
    let (output, status) = text("opening --rules classic --stones 5", "");
    let start =
        r#"{"rules":"classic","stones":[{"side":"black","x":-3.3,"y":-3.65,"fallen":false},"#;
    assert!(output.starts_with(start) && status == 0, "{output}");

    let error = json!({"error": "marbles is played with 5 stones a side, not 6"});
    assert_eq!(answers("opening --rules Marbles --stones 6", ""), (vec![error], 1));
}

#[test]
fn shot_reports_a_fall_on_the_edge_and_its_output_is_legal_input() {
    let flick = json!({"stone": 2, "angle": std::f64::consts::FRAC_PI_2, "power": 0.55});
    let mut end = answers("shot", opening_with("flick", flick)).0.remove(0);
    assert_eq!(end["stones"][7]["fallen"], true);
    assert!((end["stones"][7]["y"].as_f64().unwrap() - 5.545).abs() < 1e-12);

    end["flick"] = json!({"stone": 5, "angle": -1.0, "power": 1});
    assert_eq!(answers("shot", end.to_string()).1, 0);
}

#[test]
fn each_answer_is_flushed_and_seconds_is_when_the_last_stone_stops() {
    let mut lab = spawn("shot");
    writeln!(lab.stdin.as_ref().unwrap(), "{LONE}").unwrap();
    let line = BufReader::new(lab.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    let seconds = serde_json::from_str::<Value>(&line).unwrap()["seconds"].as_f64().unwrap();
    assert!((seconds - 3.16 / 2.3).abs() < 1e-12);
    assert!(lab.wait().unwrap().success());
}

#[test]
fn a_bad_line_names_its_cause_and_the_run_goes_on() {
    let two = r#"{"side":"black","x":0,"y":0},{"side":"white","x":0.5,"y":0}"#;
    for (line, cause) in [
        (LONE.replace(r#"{"side":"black","x":0,"y":0}"#, two), "stones 0 and 1 overlap"),
        (LONE.replace(r#""x":0"#, r#""x":6"#), "stone 0 is off the board"),
        (LONE.replace("classic", "chess"), "unknown rule set \"chess\""),
        (LONE.replace("classic", "extreme"), "overlaps a post"),
        (LONE.replace("0.2", "1.01"), "power 1.01 is out of range"),
        (LONE.replace("0.2", "0.02"), "power 0.02 is out of range"),
        (LONE.replace(r#""stone":0"#, r#""stone":1"#), "no stone 1"),
        (LONE.replace(r#""y":0"#, r#""y":0,"fallen":true"#), "has fallen"),
        (LONE.replace("flick", "flack"), "missing field `flick`"),
        (LONE.replace(r#""x":0"#, r#""x":null"#), "stones[0].x: invalid type: null"),
        (LONE[..40].to_owned(), "not valid JSON"),
        (format!("{{\"x\":{}", "[".repeat(60_000)), "not valid JSON"),
        (" ".repeat(65_537 - LONE.len()) + LONE, "64 KiB"),
        ("x".repeat(300_000), "64 KiB"),
    ] {
        let (answers, status) = answers("shot", format!("{line}\n{LONE}\n"));
        assert!(answers[0]["error"].as_str().unwrap().contains(cause), "{}", answers[0]);
        assert_eq!((answers.len(), answers[1]["rules"].as_str(), status), (2, Some("classic"), 1));
    }
    assert_eq!(answers("shot", b"\xff\n").0, [json!({"error": "the line is not UTF-8 text"})]);
}

#[test]
fn lines_as_people_save_them_work_like_the_clean_form() {
    for saved in [
        format!("\u{feff}{LONE}\r\n"),
        format!("\n  \r\n\t{LONE}  \n\n"),
        LONE.replace("classic", " Ｃlassic").replace("black", "BLACK"),
        format!("{}{LONE}\r\n", " ".repeat(65_536 - LONE.len())),
    ] {
        assert_eq!(text("shot", saved), text("shot", LONE));
    }
}

#[test]
fn the_seed_seeds_the_run_once_and_steady_shows_the_flick_before_the_error() {
    let lines = opening_with("side", json!("white")).repeat(3);
    let (played, _) = answers("bot --level hard --seed 1", &lines);
    assert_eq!(played, answers("bot --level HARD --seed 1", &lines).0);
    assert_ne!(played, answers("bot --level hard --seed 2", &lines).0);
    assert_ne!(played[0], played[1]);

    for (steady, played) in
        answers("bot --level hard --seed 1 --steady", &lines).0.iter().zip(played)
    {
        assert_eq!(steady["stone"], played["stone"]);
        assert!([0.5, 0.72, 0.95].contains(&steady["power"].as_f64().unwrap()));
    }
}

#[test]
fn the_bot_says_when_a_side_has_no_stones() {
    let line = LONE.replace(r#""flick""#, r#""side":"black","other""#);
    let (output, status) = text("bot", line);
    assert!(output.contains("white has no stones") && status == 1, "{output}");
}

#[test]
fn the_arena_accounts_for_every_game_and_repeats_for_a_seed() {
    let command = "arena hard easy --games 9 --stones 3 --seed 1";
    let (table, status) = text(command, "");
    for (row, games) in [("moving first", 5), ("moving second", 4), ("in all", 9)] {
        let cells = table.lines().find_map(|line| line.strip_prefix(row)).unwrap();
        let cells: Vec<u32> =
            cells.split_whitespace().take(4).map(|n| n.parse().unwrap()).collect();
        assert_eq!((cells[0], cells[1..].iter().sum()), (games, games));
    }
    assert_eq!(text(command, ""), (table, status));
}

#[test]
fn replay_prints_each_position_and_a_bad_link_gets_its_cause() {
    let link = include_str!("samples/replays/1.txt").trim();
    let (lines, status) = answers(&format!("replay {link}"), "");
    assert_eq!((lines.len(), status), (4, 0));
    assert_eq!(lines[0]["stones"], answers("opening --stones 3", "").0[0]["stones"]);
    assert_eq!(answers("shot", format!("{}", json!({"rules": "classic", "stones": lines[0]["stones"], "flick": lines[1]["flick"]}))).0[0]["stones"], lines[1]["stones"]);
    assert_eq!(lines[3]["result"], json!({"winner": "black", "reason": "forfeit"}));

    let (lines, status) = answers(&format!("replay {}", &link[..link.len() - 5]), "");
    assert!(lines[0]["error"].as_str().unwrap().contains("cut off") && status == 1);
}

#[test]
fn replay_reads_a_move_in_a_game_by_link() {
    let (lines, status) =
        answers(&format!("replay {}", include_str!("samples/moves/1.txt").trim()), "");
    assert_eq!((lines.len(), &lines[3]["turn"], status), (4, &json!(3), 0));
}

#[test]
fn a_whole_float_is_a_stones_number() {
    let with_stone = |stone| text("shot", LONE.replace(r#""stone":0"#, stone));
    assert_eq!(with_stone(r#""stone":0.0"#), text("shot", LONE));
    let (said, status) = with_stone(r#""stone":0.5"#);
    assert!(said.contains("flick.stone") && status == 1, "{said}");
}

#[test]
fn coach_names_the_cause_with_a_fix_that_shot_bears_out() {
    let soft = json!({"stone": 2, "angle": std::f64::consts::FRAC_PI_2, "power": 0.4});
    let said = answers("coach", opening_with("flick", soft)).0.remove(0);
    assert_eq!(
        [&said["taken"], &said["lost"], &said["cause"]],
        [&json!(0), &json!(0), &json!("too_soft")]
    );
    let mended = answers("shot", opening_with("flick", said["fix"].clone())).0.remove(0);
    assert_eq!(mended["stones"][7]["fallen"], true);
    assert_eq!(
        answers("coach", LONE),
        (vec![json!({"taken": 0, "lost": 0, "cause": null, "fix": null})], 0)
    );
}

#[test]
fn daily_prints_a_line_that_shot_solves() {
    let (line, status) = text("daily ２０２７-01-31", "");
    let end = answers("shot", &line).0.remove(0);
    let fallen = end["stones"].as_array().unwrap().iter().filter(|stone| stone["fallen"] == true);
    assert_eq!(fallen.map(|stone| &stone["side"]).collect::<Vec<_>>(), ["white"; 3]);
    assert!(line.contains(r#""take":3"#) && status == 0);
    let error = json!({"error": "that is no date: write it like 2027-01-31"});
    assert_eq!(answers("daily 2027-02-30", ""), (vec![error], 1));
}

#[test]
fn ladder_climbs_every_rank_on_its_own_board() {
    let (table, status) = text("ladder --games 1", "");
    let boards: HashSet<_> =
        table.lines().filter_map(|row| Some(row.rsplit_once('%')?.1)).collect();
    assert_eq!((boards.len(), status), (12, 0), "{table}");
}

#[test]
fn janggi_goes_from_opening_through_bot_shot_and_coach() {
    let (output, _) = text("opening --pieces Janggi", "");
    let start = r#"{"rules":"classic","stones":[{"side":"black","x":0.0,"y":-3.9,"fallen":false,"size":"king"},"#;
    assert!(output.starts_with(start), "{output}");

    let mut line: Value = serde_json::from_str(&output).unwrap();
    line["side"] = json!("black");
    line["flick"] = answers("bot --rank 8 --steady", line.to_string()).0.remove(0);
    let end = answers("shot", line.to_string()).0.remove(0);
    assert_eq!((&end["pieces"], &end["stones"][17]["size"]), (&json!("janggi"), &json!("small")));
    let fallen = end["stones"].as_array().unwrap().iter().filter(|stone| stone["fallen"] == true);
    assert_eq!(answers("coach", line.to_string()).0[0]["taken"], fallen.count());

    let sizeless = line.to_string().replacen(r#""size":"king","#, "", 1);
    assert!(text("shot", sizeless).0.contains("stone 0 has no size"));
    assert!(
        text("shot", line.to_string().replace("janggi", "stones")).0.contains("stone 0 has a size")
    );
}

#[test]
fn choices_that_do_not_go_together_are_named() {
    for (flags, cause) in [
        ("--pieces janggi --stones 5", "janggi is played with 9 pieces a side, not 5"),
        ("--pieces janggi --rules marbles", "janggi pieces go with classic, not marbles"),
        ("--pieces janggi --scatter 1", "scatter is for classic stones, not janggi"),
    ] {
        assert_eq!(answers(&format!("opening {flags}"), ""), (vec![json!({ "error": cause })], 1));
    }
    let [one, again, other] =
        [1, 1, 2].map(|seed| answers(&format!("opening --scatter {seed} --stones 7"), "").0);
    assert!(one == again && one != other && one[0]["stones"].as_array().unwrap().len() == 14);
}

#[test]
fn the_arena_plays_ranks_in_matches_and_replay_prints_every_part_of_one() {
    let (table, status) = text("arena rank7 rank1 --match --scatter --games 4", "");
    assert!(
        status == 0 && table.contains("rank7         matches") && table.contains("100.0%"),
        "{table}"
    );

    let (lines, _) =
        answers(&format!("replay {}", include_str!("samples/replays/2.txt").trim()), "");
    let set_out: Vec<_> =
        lines.iter().filter(|line| line["seat"].is_null()).map(|line| &line["game"]).collect();
    assert_eq!(set_out, [0, 1, 2, 2]);
    assert_eq!(lines.last().unwrap()["result"]["winner"], "white");
}

#[test]
fn a_named_board_goes_from_opening_through_bot_shot_and_coach() {
    let mut line = answers("opening --board Pins --scatter 3", "").0.remove(0);
    assert_eq!((&line["board"], line["stones"].as_array().unwrap().len()), (&json!("pins"), 12));
    line["side"] = json!("black");
    line["flick"] = answers("bot --rank 10 --steady", line.to_string()).0.remove(0);
    let end = answers("shot", line.to_string()).0.remove(0);
    assert_eq!(end["board"], "pins");
    let fallen = end["stones"].as_array().unwrap().iter().filter(|stone| stone["fallen"] == true);
    assert_eq!(answers("coach", line.to_string()).0[0]["taken"], fallen.count());
    assert!(text("arena plain hard --board pins --games 2", "").0.contains("pins, 6 stones"));
}

#[test]
fn a_ranks_opening_is_on_its_own_board_with_black_to_open() {
    let mut opening = answers("opening --rank 3 --seed 7", "").0.remove(0);
    assert_eq!(opening.as_object_mut().unwrap().remove("side"), Some(json!("black")));
    assert_eq!(opening, answers("opening --board posts --scatter 7", "").0[0]);
}
