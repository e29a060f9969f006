//! The game's mirror on AT-SPI, for a Linux desktop's screen reader.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex};

use accesskit::{
    Action, ActionHandler, ActionRequest, ActivationHandler, DeactivationHandler, Live, NodeId,
    Rect, TreeId, TreeInfo, TreeUpdate,
};
use accesskit_unix::Adapter;

use crate::platform::{Event, Node, Role};

const ROOT: NodeId = NodeId(0);

pub struct Mirror {
    adapter: Adapter,
    reader: Reader,
    events: Receiver<Event>,
}

/// What the adapter's own thread calls.
#[derive(Clone)]
struct Reader {
    /// The nodes on show, and the pixels in a dp.
    shown: Arc<Mutex<(Vec<Node>, f64)>>,
    events: Sender<Event>,
    wake: fn(),
}

impl Mirror {
    /// The mirror does nothing until a screen reader is running.
    pub fn open(wake: fn()) -> Self {
        let (sender, events) = mpsc::channel();
        let reader = Reader { shown: Arc::default(), events: sender, wake };
        Self {
            adapter: Adapter::new(reader.clone(), reader.clone(), reader.clone()),
            reader,
            events,
        }
    }

    pub fn show(&mut self, nodes: &[Node], density: f32) {
        if let Ok(mut shown) = self.reader.shown.lock() {
            *shown = (nodes.to_vec(), density.into());
        }
        self.adapter.update_if_active(|| self.reader.tree());
    }

    pub fn events(&mut self, has_focus: bool) -> impl Iterator<Item = Event> {
        self.adapter.update_window_focus_state(has_focus);
        self.events.try_iter()
    }
}

impl Reader {
    fn shown(&self) -> (Vec<Node>, f64) {
        self.shown.lock().map(|shown| shown.clone()).unwrap_or_default()
    }

    fn tree(&self) -> TreeUpdate {
        let (mut shown, density) = self.shown();
        let mut window = accesskit::Node::new(accesskit::Role::Window);
        shown.retain(|node| !node.label.is_empty());
        window.set_label("Alkkagi");
        window.set_children(shown.iter().map(id_of).collect::<Vec<_>>());
        let nodes = shown.iter().map(|node| (id_of(node), describe(node, density)));
        TreeUpdate {
            nodes: nodes.chain([(ROOT, window)]).collect(),
            tree: Some(TreeInfo::new(ROOT)),
            tree_id: TreeId::ROOT,
            focus: shown.iter().find(|node| node.focused).map_or(ROOT, id_of),
        }
    }
}

impl ActivationHandler for Reader {
    fn request_initial_tree(&mut self) -> Option<TreeUpdate> {
        Some(self.tree())
    }
}

impl ActionHandler for Reader {
    fn do_action(&mut self, request: ActionRequest) {
        let node = self.shown().0.into_iter().find(|node| id_of(node) == request.target_node);
        _ = match (request.action, node) {
            (Action::Click, Some(node)) => self.events.send(Event::Activate(node.id)),
            (Action::Focus, Some(node)) => self.events.send(Event::Focus(node.id)),
            _ => return,
        };
        (self.wake)();
    }
}

impl DeactivationHandler for Reader {
    fn deactivate_accessibility(&mut self) {}
}

fn id_of(node: &Node) -> NodeId {
    let mut hasher = DefaultHasher::new();
    node.id.hash(&mut hasher);
    NodeId(hasher.finish())
}

fn describe(node: &Node, density: f64) -> accesskit::Node {
    use accesskit::Role::{Button, Heading, Image, Label, RadioButton, Status, Switch, Timer};
    let role = match node.role {
        Role::Button => Button,
        Role::Radio => RadioButton,
        Role::Switch => Switch,
        Role::Heading => Heading,
        Role::Status => Status,
        Role::Img => Image,
        Role::Timer => Timer,
        Role::Paragraph | Role::Note => Label,
    };
    let mut described = accesskit::Node::new(role);
    if role == Label {
        described.set_value(&*node.label)
    } else {
        described.set_label(&*node.label)
    }
    let [x, y, width, height] = node.rect.map(|length| f64::from(length) * density);
    described.set_bounds(Rect::new(x, y, x + width, y + height));
    if matches!(role, Status | Heading) {
        described.set_live(Live::Polite);
    }
    if matches!(role, Button | RadioButton | Switch) {
        for action in [Action::Click, Action::Focus] {
            described.add_action(action);
        }
    }
    if node.disabled {
        described.set_disabled();
    }
    if let Some(is_checked) = node.checked {
        described.set_toggled(is_checked.into());
    }
    described
}
