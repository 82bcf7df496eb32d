//! Both ends of HTTP. The first piece is an address to fetch from, and the second the cache's
//! index; or the first is empty, for a server. Each other is all that comes on one connection.

use std::cell::RefCell;
use std::rc::Rc;
use std::time::Duration;

use ::remote::{Cache, HttpVolume, Limits, Server, Url, fetch, fetch_manifest};
use vfs::{Devices, Item, MANIFEST_FILE, Manifest, Memory, Path, Progress, Volume};

use crate::input::{joined, pieces};
use crate::machine::{Machine, Peers};
use crate::{Outcome, Target, sample};

pub const HTTP: Target = Target { name: "http", seeds, run, mebibytes: 4 };

const PACK: &str = "not much of a pack";

fn manifest() -> Manifest {
    Manifest { common: Some(Item::of(PACK.as_bytes())), maps: Vec::new() }
}

fn serve(clients: Peers) -> Outcome {
    let mut media = Memory::default();
    media.insert(&Path::new(MANIFEST_FILE)?, manifest().to_string().into_bytes())?;
    media.insert(&Item::of(PACK.as_bytes()).path(), PACK.as_bytes())?;
    let mut server = Server::with_limits(Box::new(clients), Limits::CONSOLE);
    let mut now = Duration::ZERO;
    while server.poll(now, &mut media) || server.connections() > 0 {
        now += Duration::from_millis(20);
    }
    Ok(())
}

fn download(url: Url, index: &[u8], servers: Peers) -> Outcome {
    let devices: Rc<dyn Devices> =
        Rc::new(Machine { peers: RefCell::new(servers), ..Machine::default() });
    let (progress, mut shelf) = (Progress::default(), Memory::default());
    shelf.insert(&Path::new("cache-index.txt")?, index.to_vec())?;
    let mut cache = Cache::new(Box::new(shelf), 1 << 10);
    let mut web = HttpVolume::new(devices.clone(), url, progress.clone());
    let fetched = fetch_manifest(&mut web, manifest().hash(), &mut cache, &progress, &*devices);
    let item = Item::of(PACK.as_bytes());
    let pack = fetch(item, &mut web, &mut cache, &progress, &*devices);
    assert!(pack.iter().all(|pack| pack == PACK.as_bytes()), "only the right file is taken");
    _ = web.read(&item.path(), 4, &mut [0; 8]);
    _ = web.list(&Path::ROOT);
    Ok(fetched.and(pack).map(drop)?)
}

fn run(input: &[u8]) -> Outcome {
    let mut pieces = pieces(input).map(Vec::from);
    match String::from_utf8(pieces.next().unwrap_or_default())?.as_str() {
        "" => serve(Peers(pieces.collect())),
        url => {
            download(Url::parse(url)?, &pieces.next().unwrap_or_default(), Peers(pieces.collect()))
        }
    }
}

fn seeds() -> Vec<Vec<u8>> {
    let whole = |body: &str| {
        format!(
            "HTTP/1.1 200 OK\r\nContent-Length: {}\r\nConnection: close\r\n\r\n{body}",
            body.len()
        )
    };
    let chunked = |body: &str| {
        format!(
            "HTTP/1.1 100 Continue\r\n\r\nHTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n{:x};a=b\r\n{body}\r\n0\r\nA: b\r\n\r\n",
            body.len()
        )
    };
    let moved = "HTTP/1.0 302 Found\r\nLocation: ../b/./c?d#e\r\n\r\n";
    let part = "HTTP/1.1 206 Partial\r\nContent-Range: bytes 4-11/18\r\nContent-Encoding: identity\r\n\r\nmuch of ";
    let past = "HTTP/1.1 416 No\r\nContent-Range: bytes */18\r\nContent-Length: 0\r\n\r\n";
    let text = manifest().to_string();
    let client = |answers: &[&str]| {
        let start = [b"http://host:81/media/".to_vec(), sample("cache-index-v1.txt")];
        joined(start.into_iter().chain(answers.iter().map(|&answer| answer.into())))
    };
    let ranged = format!(
        "GET /{} HTTP/1.1\r\nHost: a\r\nRange: bytes=2-9\r\n\r\n",
        Item::of(PACK.as_bytes()).path()
    );
    let others = "HEAD http://a/%6Danifest.txt?b HTTP/1.1\r\nHost: a\r\nRange: bytes=-5\r\nIf-Range: x\r\n\r\n\
        POST / HTTP/1.0\r\nContent-Length: 1\r\nConnection: keep-alive\r\n\r\na";
    vec![
        client(&[&whole(&text), &whole(PACK), part]),
        client(&[moved, &chunked(&text), &chunked(PACK), past]),
        joined(["", &ranged.repeat(2), others].map(Vec::from)),
    ]
}
