//! What holds for every kind of link.

use alkkagi_online::protocol::{DataError, InviteError, Link, LinkError, LinkKind, Site};

const SAMPLES: [(LinkKind, &str); 4] = [
    (LinkKind::Replay, include_str!("../../../../tests/samples/replays/1.txt")),
    (LinkKind::Shot, include_str!("../../../../tests/samples/shots/1.txt")),
    (LinkKind::Move, include_str!("../../../../tests/samples/moves/1.txt")),
    (LinkKind::Progress, include_str!("../../../../tests/samples/transfers/2.txt")),
];

/// Each sample, and its address on each kind of site. Some sites' own names look like links.
fn urls() -> impl Iterator<Item = (LinkKind, Link, String)> {
    let servers = ["alkkagi.example", "replay.example", "play.example"];
    let folders = ["files.test", "files.test/replay/", "files.test/s/game/", "files.test/play"];
    let sites: Vec<_> = (servers.map(|it| Site::Server(it.parse().unwrap())).into_iter())
        .chain(folders.map(|it| it.parse().unwrap()))
        .chain([Site::App])
        .collect();
    SAMPLES.into_iter().flat_map(move |(kind, sample)| {
        let link = Link::find(sample).unwrap();
        sites.clone().into_iter().map(move |site| (kind, link.clone(), link.url(&site)))
    })
}

#[test]
fn each_kind_is_written_as_the_protocol_says() {
    let sites =
        [Site::Server("a.test".parse().unwrap()), "b.test/game/".parse().unwrap(), Site::App];
    let starts = [
        ["https://a.test/replay#", "https://b.test/game/#replay=", "alkkagi://replay#"],
        ["https://a.test/s/", "https://b.test/game/#shot=", "alkkagi://s/"],
        ["https://a.test/play#", "https://b.test/game/#play=", "alkkagi://play#"],
        ["https://a.test/progress#", "https://b.test/game/#progress=", "alkkagi://progress#"],
    ];
    for ((_, sample), starts) in SAMPLES.into_iter().zip(starts) {
        let data = sample.trim().rsplit(['/', '#', '=']).next().unwrap();
        for (site, start) in sites.iter().zip(starts) {
            assert_eq!(Link::find(sample).unwrap().url(site), format!("{start}{data}"));
        }
    }
    for url in ["https://a.test/r/K7MP", "https://a.test/?join=K7MP&watch", "https://a.test/?new"] {
        let link = Link::find(url).unwrap();
        assert_eq!(link.url(&sites[0]), url);
        assert_eq!(Link::find(&link.url(&Site::App)), Ok(link));
    }
}

#[test]
fn every_kind_opens_in_every_form_that_a_chat_gives_any() {
    for (_, link, url) in urls() {
        let (address, data) = url.split_at(url.rfind(['/', '#', '=']).unwrap() + 1);
        let wide = url.chars().map(|it| char::from_u32(it as u32 + 0xfee0).unwrap()).collect();
        for text in [
            format!("Look! {url}.\r\n"),
            format!("_{url}_"),
            format!("({url})를 보세요"),
            format!("이것 봐 {url}에서!"),
            format!("{url}?utm_source=chat"),
            format!("{}{data}", address.to_uppercase()),
            url.replace('#', "%23").replace('=', "%3D"),
            url.replace('#', "/#"),
            url.replace('#', "?utm_source=chat#"),
            wide,
        ] {
            assert_eq!(Link::find(&text).as_ref(), Ok(&link), "{text}");
        }
    }
}

#[test]
fn a_link_that_is_cut_anywhere_in_its_data_is_called_cut_off() {
    for (kind, _, url) in urls() {
        for end in url.rfind(['/', '#', '=']).unwrap() + 1..url.len() {
            let found = Link::candidates(&url[..end], Some(&"home.test".parse().unwrap()));
            assert_eq!(found, Err(LinkError::Data(kind, DataError::CutOff)), "{}", &url[..end]);
        }
    }
}

#[test]
fn a_link_that_is_cut_before_its_data_or_in_its_code_is_never_taken_for_a_mistaken_code() {
    let invites = [
        "https://a.test/r/K7MP",
        "https://a.test/?join=K7MP",
        "alkkagi://join?server=https%3A%2F%2Fa.test&code=K7MP",
    ];
    for url in urls().map(|(.., url)| url).chain(invites.map(str::to_owned)) {
        let data_starts = url.rfind(['/', '#', '=']).unwrap() + 1;
        for end in url.find("://").unwrap() + 3..(data_starts + 4).min(url.len()) {
            let text = format!("Mina took two. 5 : 3. {}", &url[..end]);
            let found = Link::candidates(&text, Some(&"home.test".parse().unwrap()));
            let is_cut_off =
                matches!(found, Err(LinkError::Unknown | LinkError::Data(_, DataError::CutOff)));
            assert!(is_cut_off, "{text}: {found:?}");
        }
    }
}

#[test]
fn an_invite_opens_in_the_forms_that_chats_give_other_links() {
    for url in ["https://a.test/r/K7MP", "https://a.test/?join=K7MP&watch", "https://a.test/?new"] {
        let escaped = url.replace('=', "%3D").replace('&', "%26");
        for text in [
            format!("Look! {url}.\r\n"),
            format!("_{url}_"),
            format!("({url})를"),
            url.to_uppercase(),
            escaped,
        ] {
            assert_eq!(Link::find(&text).unwrap(), Link::find(url).unwrap(), "{text}");
        }
    }
}

#[test]
fn version_2_of_progress_opens_whole() {
    let Ok(Link::Progress(progress)) = Link::find(SAMPLES[3].1) else { panic!() };
    assert_eq!((progress.ranks_beaten, progress.own_ids), (3, vec![7, 9]));
    assert_eq!(progress.scores, [(1, [2, 300])].into());
    let marks: Vec<_> =
        progress.marks.iter().map(|(rank, mark)| (rank.number(), *mark as u8)).collect();
    assert_eq!(marks, [(1, 1), (1, 2), (3, 0), (3, 1)]);
    assert_eq!(progress.stone_set.map(|set| set.number()), Some(2));
    let days: Vec<_> = progress
        .days
        .iter()
        .map(|(date, day)| (date.to_string(), day.counts(*date), day.tries))
        .collect();
    let expected = [("2026-01-01", true, 0), ("2026-01-03", false, 0), ("2027-01-30", true, 2)];
    assert_eq!(days, expected.map(|(date, counts, tries)| (date.to_owned(), counts, tries)));
}

#[test]
fn an_invite_is_not_hidden_by_another_sites_link() {
    let found = Link::find("https://news.test/s/abc https://replays.example/r/K7MP").unwrap();
    assert!(matches!(found, Link::Invite(invite) if invite.code.as_str() == "K7MP"));
}

#[test]
fn a_text_that_is_too_long_is_refused() {
    let replay = SAMPLES[0].1;
    let too_long = LinkError::Data(LinkKind::Replay, DataError::TooLong);
    assert_eq!(Link::find(&replay.repeat(200)), Err(too_long));
    assert_eq!(Link::find(&replay.repeat(2_000)), Err(InviteError::TooLong.into()));
}

#[test]
fn the_android_manifest_and_the_service_worker_have_the_paths_of_the_table() {
    let manifest = include_str!("../../../../android/app/src/main/AndroidManifest.xml");
    for kind in LinkKind::ALL {
        let attribute = if kind.has_data_in_path() { "pathPrefix" } else { "path" };
        assert!(manifest.contains(&format!("android:{attribute}={:?}", kind.path())), "{kind:?}");
    }
    assert_eq!(manifest.matches("android:path").count(), LinkKind::ALL.len());

    let pages = LinkKind::ALL.into_iter().filter(|kind| !kind.has_data_in_path());
    let list = format!("LINK_PAGES = {:?};", pages.map(LinkKind::path).collect::<Vec<_>>());
    assert!(include_str!("../../../../web/public/service-worker.js").contains(&list), "{list}");
}
