//! Edax's and Egaroucid's books, read back by parsers of the tests' own.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use outflank_book::{Error, Format, Imported};
use outflank_engine::SquareSet;

use super::*;

/// A score and a move code.
type Scored = (i8, u8);

#[derive(Debug, PartialEq)]
struct EdaxNode {
    value: i8,
    level: u8,
    links: Vec<Scored>,
    leaf: Scored,
}

fn stored_board(bytes: &[u8]) -> Board {
    let discs =
        |at: usize| SquareSet::from_bits(u64::from_le_bytes(bytes[at..at + 8].try_into().unwrap()));
    Board::new(discs(0), discs(8)).unwrap()
}

fn edax_nodes(path: &Path) -> BTreeMap<Board, EdaxNode> {
    let file = fs::read(path).unwrap();
    let (mut rest, mut nodes) = (&file[42..], BTreeMap::new());
    while !rest.is_empty() {
        let (node, later) = rest.split_at(42 + 2 * usize::from(rest[38]));
        let mut links: Vec<Scored> =
            node[40..].chunks(2).map(|pair| (pair[0] as i8, pair[1])).collect();
        let leaf = links.pop().unwrap();
        links.sort();
        nodes.insert(
            stored_board(node),
            EdaxNode { value: node[32] as i8, level: node[39], links, leaf },
        );
        rest = later;
    }
    assert_eq!(file[38..42], (nodes.len() as u32).to_le_bytes());
    nodes
}

fn egaroucid_values(path: &Path) -> BTreeMap<Board, i8> {
    let file = fs::read(path).unwrap();
    assert_eq!(file[10..14], ((file.len() as u32 - 14) / 25).to_le_bytes());
    file[14..].chunks(25).map(|node| (stored_board(node), node[16] as i8)).collect()
}

/// Checks what Edax's `book fix` checks: every link is there, and the leaf and value fit them.
fn assert_edax_would_accept(nodes: &BTreeMap<Board, EdaxNode>) {
    for (&board, node) in nodes {
        let placed =
            board.moves().into_iter().map(|at| (at.index() as u8, board.play(at.into()).unwrap()));
        let children: Vec<(u8, Board)> =
            placed.chain(board.play(Move::Pass).map(|after| (64, after))).collect();
        let link =
            |&(code, child): &(u8, Board)| Some((-nodes.get(&child.canonical().0)?.value, code));
        let mut links: Vec<Scored> = children.iter().filter_map(link).collect();
        links.sort();
        assert_eq!((board.canonical().0, &node.links), (board, &links));
        match children.iter().find(|child| child.0 == node.leaf.1) {
            Some(leaf) => assert_eq!(link(leaf), None),
            None if board.is_over() => assert_eq!(node.leaf.1, 65),
            None => assert_eq!((node.leaf, links.len()), ((-127, 65), children.len())),
        }
        assert_eq!(links.iter().chain([&node.leaf]).map(|known| known.0).max(), Some(node.value));
    }
}

impl Folder {
    fn export(&self, book: &Book, format: Format, name: &str) -> PathBuf {
        let path = self.path(&format!("{name}.{format}"));
        book.export(format, &path, &mut engines(1)[0]).unwrap();
        path
    }

    fn import(&self, file: &Path) -> Book {
        Imported::read(file).unwrap().save(self.path("imported")).unwrap();
        self.book("imported")
    }
}

#[test]
fn a_pass_is_a_node_for_edax_and_none_for_egaroucid() {
    let (passing, passed) =
        (board(BEFORE_PASS).canonical().0, board(BEFORE_PASS).swapped().canonical().0);
    for line in [BEFORE_PASS.to_string(), past_the_pass()] {
        let folder = Folder::new();
        let book = folder.built("a", &[&line, WIPE_OUT, "f5d6c3d3c4", "f5d6c4d3c3"]);
        let edax = edax_nodes(&folder.export(&book, Format::Edax, "dat"));
        assert_edax_would_accept(&edax);
        assert_eq!(edax.len() as u64, book.check().unwrap().positions);

        let egaroucid = egaroucid_values(&folder.export(&book, Format::Egaroucid, "egbk3"));
        assert_eq!((egaroucid.get(&passing), egaroucid[&passed]), (None, -edax[&passing].value));

        let from_edax = folder.import(&folder.path("dat.Edax"));
        assert_eq!(edax_nodes(&folder.export(&from_edax, Format::Edax, "again")), edax);
        let from_egaroucid = folder.import(&folder.path("egbk3.Egaroucid"));
        assert_eq!(
            egaroucid_values(&folder.export(&from_egaroucid, Format::Egaroucid, "again")),
            egaroucid
        );
        let converted = edax_nodes(&folder.export(&from_egaroucid, Format::Edax, "again"));
        assert_edax_would_accept(&converted);
        assert!(edax.iter().all(|(board, node)| converted[board].value == node.value));
    }
}

#[test]
fn a_cut_file_or_a_false_count_is_refused() {
    let folder = Folder::new();
    let book = folder.built("a", &["f5d6c3"]);
    for (format, count_at) in [(Format::Edax, 38), (Format::Egaroucid, 10)] {
        let path = folder.export(&book, format, "out");
        assert!(matches!(Book::open(&path), Err(Error::Foreign(found)) if found == format));
        let whole = fs::read(&path).unwrap();
        let mut boastful = whole.clone();
        boastful[count_at + 3] = 0x7f;
        for bytes in (9..whole.len()).map(|length| &whole[..length]).chain([&boastful[..]]) {
            fs::write(&path, bytes).unwrap();
            assert!(
                matches!(Imported::read(&path), Err(Error::Cut { .. })),
                "{format}, {} bytes",
                bytes.len()
            );
        }
    }
}

#[test]
#[ignore = "needs OUTFLANK_TEST_DATA"]
fn real_books_go_in_and_out_unchanged() {
    let data = std::env::var_os("OUTFLANK_TEST_DATA").expect("OUTFLANK_TEST_DATA is not set");
    let sample = |name| Path::new(&data).join("samples").join(name);
    let folder = Folder::new();
    for (name, start) in [("edax-book/level1-1941.dat", -4), ("edax-book/root-only.dat", 1)] {
        let book = folder.import(&sample(name));
        assert_eq!(book.score(Board::START).unwrap(), Some(Score::from_discs(start)));
        assert_eq!(
            edax_nodes(&folder.export(&book, Format::Edax, "out")),
            edax_nodes(&sample(name))
        );
    }
    for (name, start) in [("egbk3/from-level1-1941.egbk3", -4), ("egbk3/root-only.egbk3", 0)] {
        let book = folder.import(&sample(name));
        assert_eq!(book.score(Board::START).unwrap(), Some(Score::from_discs(start)));
        assert_eq!(
            egaroucid_values(&folder.export(&book, Format::Egaroucid, "out")),
            egaroucid_values(&sample(name))
        );
        assert_edax_would_accept(&edax_nodes(&folder.export(&book, Format::Edax, "out")));
    }
}
