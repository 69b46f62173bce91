//! Joins one stage's outputs to the next one's inputs, by the rules of their API.

use super::{Face, Payload, Register, Slot, registers};
use crate::dialect::{Api, Feature, Stage, Version};
use crate::source::Name;
use crate::tables::numeric::Shape;
use crate::tables::semantics::{self, Tags};

/// From this GLSL on, only the reading stage says how a value is interpolated.
const FREE_INTERPOLATION: u16 = 440;
/// Its `maintenance4` lets an output have more components than its input.
const WIDER_OUTPUTS: Version = Version(1, 3);

/// What makes an output and an input one varying.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Linking {
    Names,
    Locations,
    Semantics,
}

#[derive(Clone, Copy, Debug)]
pub enum Fault<'a> {
    /// With an output that nothing reads, and that was probably meant.
    Missing(Option<&'a Slot>),
    /// The output is declared, and the code never names it.
    Unwritten,
    Type,
    /// The output has more components, which only some devices allow.
    Wider,
    /// This output is its namesake, and lies at another location.
    Location(&'a Slot),
    /// Where the output lies and where the input does, if they have registers.
    Order(Option<[Register; 2]>),
    Interpolation,
}

#[derive(Clone, Copy, Debug)]
pub struct Joint<'a> {
    pub input: &'a Slot,
    pub output: Option<&'a Slot>,
    pub fault: Option<Fault<'a>>,
}

pub struct Link<'a> {
    pub producer: &'a Face,
    pub consumer: &'a Face,
    pub linking: Linking,
    /// One for each input.
    pub joints: Vec<Joint<'a>>,
}

impl Face {
    fn states_locations(&self) -> bool {
        self.outputs
            .iter()
            .chain(&self.inputs)
            .any(|slot| slot.states_location)
    }

    /// Direct3D 9 joins by semantic alone, and fills in what an output lacks.
    fn is_legacy(&self) -> bool {
        let is_modern = |slot: &Slot| {
            slot.semantic
                .is_some_and(|name| semantics::is_system_value(&name))
        };
        !self.outputs.iter().chain(&self.inputs).any(is_modern)
    }
}

fn linking_of(producer: &Face, consumer: &Face) -> Linking {
    let has_semantics = |face: &Face| face.dialect.allows(Feature::Semantics);
    let is_for = |api: Api| {
        [producer, consumer]
            .iter()
            .any(|face| face.dialect.stated().api == Some(api))
    };
    if has_semantics(producer) && has_semantics(consumer) {
        let has_locations = producer.states_locations() || consumer.states_locations();
        let is_vulkans = is_for(Api::Vulkan) || has_locations && !is_for(Api::Direct3D);
        return if is_vulkans {
            Linking::Locations
        } else {
            Linking::Semantics
        };
    }
    let all_have_locations = consumer
        .inputs
        .iter()
        .all(|input| input.location.is_some() || input.is_system);
    if all_have_locations
        && producer
            .outputs
            .iter()
            .all(|output| output.location.is_some() || output.is_system)
    {
        return Linking::Locations;
    }
    Linking::Names
}

impl<'a> Link<'a> {
    pub fn new(producer: &'a Face, consumer: &'a Face) -> Link<'a> {
        let mut link = Link {
            producer,
            consumer,
            linking: linking_of(producer, consumer),
            joints: Vec::new(),
        };
        let join = |input: &'a Slot| Joint {
            input,
            output: link.output_for(input),
            fault: None,
        };
        link.joints = consumer.inputs.iter().map(join).collect();
        if link.is_sure() {
            for position in 0..link.joints.len() {
                link.joints[position].fault = link.fault_of(link.joints[position]);
            }
            link.check_registers();
        }
        link
    }

    pub fn is_sure(&self) -> bool {
        self.producer.is_sure && self.consumer.is_sure
    }

    pub fn is_for_vulkan(&self) -> bool {
        [self.producer, self.consumer]
            .iter()
            .any(|face| face.dialect.target.assumed_api() == Api::Vulkan)
    }

    /// How many things keep the two from working together.
    pub fn mistakes(&self) -> usize {
        let is_grave = |joint: &&Joint<'_>| !matches!(joint.fault, None | Some(Fault::Wider));
        self.joints.iter().filter(is_grave).count() + usize::from(self.wrong_payload().is_some())
    }

    /// At least half of the inputs have their outputs.
    pub fn mostly_fits(&self) -> bool {
        2 * self.mistakes()
            <= self
                .joints
                .iter()
                .filter(|joint| !joint.input.is_system)
                .count()
    }

    /// The callee's payload, if the caller sends none like it.
    pub fn wrong_payload(&self) -> Option<&'a Payload> {
        let received = self.consumer.received.as_ref().filter(|_| self.is_sure())?;
        let is_wrong = |sent: &Payload| sent.form.differs_from(&received.form);
        self.producer.sent.iter().all(is_wrong).then_some(received)
    }

    pub fn reads(&self, output: &Slot) -> bool {
        self.joints
            .iter()
            .any(|joint| joint.output.is_some_and(|own| std::ptr::eq(own, output)))
    }

    fn output_for(&self, input: &Slot) -> Option<&'a Slot> {
        let mut outputs = self
            .producer
            .outputs
            .iter()
            .filter(|output| output.is_patch == input.is_patch);
        let by_location = self.linking == Linking::Locations && !input.is_system;
        // OpenGL goes by location wherever both have one.
        let takes_location = |output: &Slot| {
            by_location
                || self.linking == Linking::Names && output.states_location && input.states_location
        };
        outputs.find(|output| {
            if takes_location(output) {
                covers_location(output, input)
            } else {
                are_namesakes(output, input)
            }
        })
    }

    fn fault_of(&self, Joint { input, output, .. }: Joint<'a>) -> Option<Fault<'a>> {
        if input.is_system {
            return None;
        }
        let namesake = self
            .producer
            .outputs
            .iter()
            .find(|other| are_namesakes(other, input));
        let fault = match (output, namesake) {
            (None, Some(namesake)) => Fault::Location(namesake),
            (None, None) if self.may_lack(input) => return None,
            (None, None) => Fault::Missing(self.meant_by(input)),
            (Some(output), Some(namesake)) if is_swapped(input, output, namesake) => {
                Fault::Location(namesake)
            }
            (Some(output), _) => self.difference(output, input)?,
        };
        (!self.may_be_mended(input, output)).then_some(fault)
    }

    /// An input that nothing reads needs no output in OpenGL, and DXC drops it for Vulkan.
    fn may_lack(&self, input: &Slot) -> bool {
        let is_position = input.is(Tags::LegacyPosition);
        match self.linking {
            Linking::Names => !input.is_used,
            Linking::Locations => !input.is_used && input.semantic.is_some(),
            Linking::Semantics if self.consumer.is_legacy() => is_position || !input.is_used,
            Linking::Semantics => {
                is_position
                    && (self.producer.is_legacy() || self.consumer.dialect.target.host.takes_cg)
            }
        }
    }

    fn meant_by(&self, input: &Slot) -> Option<&'a Slot> {
        let is_spare = |output: &&Slot| {
            !output.is_system && !self.reads(output) && !output.form.differs_from(&input.form)
        };
        self.producer.outputs.iter().find(is_spare)
    }

    /// By macros that the build gives and we do not.
    fn may_be_mended(&self, input: &Slot, output: Option<&Slot>) -> bool {
        let Link {
            producer, consumer, ..
        } = *self;
        let mut words = vec![input.name];
        words.extend(input.semantic);
        words.extend(output.map(|output| output.name));
        if self.linking == Linking::Locations {
            words.push(Name::new("location"));
        }
        let is_conditional =
            |face: &Face, slot: &Slot, other: &Face| face.may_vary_within(slot.list, other);
        is_conditional(consumer, input, producer)
            || producer
                .outputs
                .iter()
                .any(|own| is_conditional(producer, own, consumer))
            || producer.may_also_declare(&words, consumer, input.span)
    }

    fn difference(&self, output: &Slot, input: &Slot) -> Option<Fault<'a>> {
        if let Some(fault) = self.type_fault(output, input) {
            return Some(fault);
        }
        if input.is_used && !output.is_used {
            return Some(Fault::Unwritten);
        }
        if self.linking != Linking::Names && input.semantic.is_some() || self.is_for_vulkan() {
            return None;
        }
        if self.linking == Linking::Names && input.block != output.block && input.block.is_some() {
            return Some(Fault::Order(None));
        }
        let must_agree = self
            .consumer
            .dialect
            .version()
            .is_some_and(|version| version.number < FREE_INTERPOLATION);
        (must_agree && input.interpolation != output.interpolation).then_some(Fault::Interpolation)
    }

    fn type_fault(&self, output: &Slot, input: &Slot) -> Option<Fault<'a>> {
        // One may be a part of an array or a matrix that the other lists row by row.
        let is_part = self.linking != Linking::Names
            && (output.rows != input.rows
                || output.location != input.location && self.linking == Linking::Locations);
        let may_be_split = is_part
            && (input.semantic.is_some() || output.ty.dimensions() + input.ty.dimensions() > 0);
        if !output.form.differs_from(&input.form) || may_be_split {
            return None;
        }
        let (Some(given), Some(taken)) = (output.ty.numeric(), input.ty.numeric()) else {
            return Some(Fault::Type);
        };
        let is_line = !given.shape.is_matrix() && !taken.shape.is_matrix();
        let is_enough = is_line && given.shape.components() >= taken.shape.components();
        let is_alike = given.scalar == taken.scalar
            || input.semantic.is_some() && given.scalar.is_float() == taken.scalar.is_float();
        match self.linking {
            Linking::Semantics if self.consumer.is_legacy() => None,
            _ if is_alike && given.shape == taken.shape => None,
            Linking::Semantics if is_alike && is_enough => None,
            Linking::Locations
                if is_alike
                    && is_enough
                    && taken.shape != Shape::Scalar
                    && self.may_allow_wider() =>
            {
                Some(Fault::Wider)
            }
            _ => Some(Fault::Type),
        }
    }

    fn may_allow_wider(&self) -> bool {
        let stated = self.consumer.dialect.stated();
        let is_opengl = matches!(stated.api, Some(Api::OpenGl | Api::OpenGlSpirv));
        let has_old_glsl = self
            .consumer
            .dialect
            .version()
            .is_some_and(|version| version.number < FREE_INTERPOLATION)
            && !self.is_for_vulkan();
        !is_opengl && !has_old_glsl && stated.vulkan.is_none_or(|version| version >= WIDER_OUTPUTS)
    }

    /// Only the first that is out of place is marked, since the rest follow from it.
    fn check_registers(&mut self) {
        let Link {
            producer, consumer, ..
        } = *self;
        let has_registers = self.linking == Linking::Semantics
            && !consumer.is_legacy()
            && producer.stage != Stage::Mesh;
        if !has_registers || self.mistakes() > 0 {
            return;
        }
        // A position that Direct3D 9 wrote as `POSITION` takes a register too, and has no partner.
        let is_lone_position =
            |joint: &Joint<'_>| joint.output.is_none() && joint.input.is(Tags::Position);
        if self.joints.iter().any(is_lone_position) && producer.is_legacy() {
            return;
        }
        let outputs: Vec<&Slot> = producer.outputs.iter().collect();
        let joined: Vec<usize> = (0..self.joints.len())
            .filter(|&position| self.joints[position].output.is_some())
            .collect();
        let inputs: Vec<&Slot> = joined
            .iter()
            .map(|&position| self.joints[position].input)
            .collect();
        let (Some(given), Some(taken)) = (registers::pack(&outputs), registers::pack(&inputs))
        else {
            return;
        };
        for (position, taken) in joined.into_iter().zip(taken) {
            let Joint { input, output, .. } = self.joints[position];
            let is_whole = |own: &&Slot| {
                output.is_some_and(|output| std::ptr::eq(*own, output) && output.rows == input.rows)
            };
            let Some(given) = outputs.iter().position(is_whole).map(|own| given[own]) else {
                return;
            };
            if given != taken && !self.may_be_mended(input, output) {
                self.joints[position].fault = Some(Fault::Order(Some([given, taken])));
                return;
            }
        }
    }
}

fn covers_location(output: &Slot, input: &Slot) -> bool {
    let (Some(first), Some(wanted)) = (output.location, input.location) else {
        return false;
    };
    (first..first.saturating_add(output.rows)).contains(&wanted)
        && output.component == input.component
}

fn are_namesakes(output: &Slot, input: &Slot) -> bool {
    let (Some(given), Some(wanted)) = (output.semantic, input.semantic) else {
        let block = |slot: &Slot| slot.block.map(|(name, _)| name);
        return output.name == input.name && block(output) == block(input);
    };
    let (given, first) = semantics::split(&given);
    let (wanted, index) = semantics::split(&wanted);
    given.eq_ignore_ascii_case(wanted)
        && (0..output.rows).contains(&(i64::from(index) - i64::from(first)))
}

/// Stated locations overrule semantics, which are then often arbitrary.
fn is_swapped(input: &Slot, output: &Slot, namesake: &Slot) -> bool {
    let is_telling = input.semantic.is_none() || !input.states_location;
    is_telling && !std::ptr::eq(output, namesake) && !are_namesakes(output, input)
}
