use crate::dialect::Feature;
use crate::reflect::boundary::{Link, Linking, Uniform, UniformMember};
use crate::rules::{Hook, Level, Pair, Report, Rule};
use crate::source::Span;
use crate::tables::descriptors::Descriptor;

pub static RULE: Rule = Rule {
    name: "uniform-mismatch",
    level: Level::Warning,
    explanation: "Two stages of one pipeline use the same uniform or binding, and declare it differently. \
        OpenGL refuses to link them. In Vulkan and Direct3D the host fills one buffer, and one of the stages \
        reads the wrong bytes.",
    examples: &[],
    hooks: &[Hook::Pair(check)],
};

/// These may be views of one combined descriptor.
const PARTS_OF_COMBINED: [Descriptor; 3] = [
    Descriptor::CombinedImageSampler,
    Descriptor::SampledImage,
    Descriptor::Sampler,
];

/// How the API tells that two declarations are of one thing.
#[derive(Clone, Copy, PartialEq)]
enum Identity {
    Binding,
    Name,
    /// Direct3D 11 gives each stage registers of its own, so the name must be the same too.
    NameAndRegister,
}

struct Difference {
    own: Span,
    theirs: Span,
    message: String,
}

fn check(pair: &Pair<'_>, report: &mut Report) {
    let Link {
        producer, consumer, ..
    } = pair.link;
    let has_registers = consumer.dialect.allows(Feature::Semantics);
    let identity = match (has_registers, pair.link.linking) {
        (true, Linking::Semantics) => Identity::NameAndRegister,
        (true, _) => Identity::Binding,
        _ if pair.link.is_for_vulkan() || consumer.stage.traces_rays() => Identity::Binding,
        _ => Identity::Name,
    };

    for own in &consumer.uniforms {
        let mut same = producer
            .uniforms
            .iter()
            .filter(|theirs| are_one(identity, own, theirs));
        // Engines declare one binding several times, as a view of each type.
        let (Some(theirs), None) = (same.next(), same.next()) else {
            continue;
        };
        let is_settled = !consumer.shares_text(own.span, producer, theirs.span)
            && !consumer.may_vary_within(own.list, producer)
            && !producer.may_vary_within(theirs.list, consumer)
            && consumer
                .uniforms
                .iter()
                .filter(|other| are_one(identity, other, theirs))
                .count()
                == 1;
        if let Some(difference) = difference(pair, identity, own, theirs).filter(|_| is_settled) {
            let diagnostic = report
                .at(difference.own, difference.message)
                .help("declare it alike in both, best in a header that both include");
            pair.show_producer(
                diagnostic,
                Some((difference.theirs, "the other declaration".into())),
            );
        }
    }
}

fn are_one(identity: Identity, own: &Uniform, theirs: &Uniform) -> bool {
    let binding = |uniform: &Uniform| {
        uniform
            .resource
            .and_then(|resource| Some((resource.set, resource.binding?)))
    };
    let register = |uniform: &Uniform| uniform.resource.and_then(|resource| resource.register());
    match identity {
        Identity::Binding if own.is_pushed => theirs.is_pushed,
        Identity::Binding => binding(own).is_some() && binding(own) == binding(theirs),
        Identity::Name => own.name == theirs.name,
        Identity::NameAndRegister => own.name == theirs.name && register(own) == register(theirs),
    }
}

fn difference(
    pair: &Pair<'_>,
    identity: Identity,
    own: &Uniform,
    theirs: &Uniform,
) -> Option<Difference> {
    let producer = pair.producer();
    let whole = |message: String| {
        Some(Difference {
            own: own.span,
            theirs: theirs.span,
            message,
        })
    };
    let name = own.name;
    let descriptors = own
        .resource
        .and_then(|resource| resource.descriptor)
        .zip(theirs.resource.and_then(|resource| resource.descriptor));
    if let Some((first, second)) = descriptors.filter(|(first, second)| first != second) {
        if PARTS_OF_COMBINED.contains(&first) && PARTS_OF_COMBINED.contains(&second)
            || identity == Identity::NameAndRegister
        {
            return None;
        }
        return whole(format!(
            "`{name}` is a {}, and at the same binding {producer} has a {}",
            first.row().in_words,
            second.row().in_words
        ));
    }
    if !own.members.is_empty() {
        return own
            .members
            .iter()
            .find_map(|member| member_difference(&producer, identity, member, own, theirs));
    }
    if identity != Identity::Name {
        return None;
    }
    if own.form.differs_from(&theirs.form) {
        return whole(format!(
            "`{name}` is {}",
            own.form.against(&theirs.form, &producer)
        ));
    }
    let (first, second) = own
        .precision
        .zip(theirs.precision)
        .filter(|(first, second)| first != second)?;
    whole(format!(
        "`{name}` is `{first}` here, and `{second}` in {producer}, so the program does not link"
    ))
}

fn member_difference(
    producer: &str,
    identity: Identity,
    member: &UniformMember,
    own: &Uniform,
    theirs: &Uniform,
) -> Option<Difference> {
    let name = member.name;
    let Some(other) = theirs.members.iter().find(|other| other.name == name) else {
        // Only OpenGL asks that a block be the same to its end.
        let message = format!("{producer} declares `{}` without `{name}`", own.name);
        let is_opengl = identity == Identity::Name
            && own
                .resource
                .is_none_or(|resource| resource.binding.is_none());
        return is_opengl.then_some(Difference {
            own: member.span,
            theirs: theirs.span,
            message,
        });
    };
    let message = match member.offset.zip(other.offset) {
        Some((first, second)) if first != second => {
            format!("`{name}` lies at offset {first} here, and at {second} in {producer}")
        }
        // A stage may leave out the end of a struct that it does not read.
        _ if identity != Identity::Name && member.form.starts_like(&other.form) => return None,
        _ if member.form.differs_from(&other.form) => {
            format!("`{name}` is {}", member.form.against(&other.form, producer))
        }
        _ => return None,
    };
    Some(Difference {
        own: member.span,
        theirs: other.span,
        message,
    })
}
