#include "core/model/bindings.h"

#include <algorithm>

namespace filecheck {
namespace {

using Kind = Directive::Kind;

// Visits the patterns in the order that FileCheck searches them, supposing that all is well.
class Binder {
public:
  explicit Binder(const CheckFile &checks) : checks_(checks), latest_(checks.variableLimit) {}

  Bindings run() {
    for (uint32_t index = 0; index < checks_.predefinitions.size(); ++index)
      visit(checks_.firstPredefinition() + index,
            checks_.predefinitions[index].value ? Effect::Defines : Effect::None);
    startGap();
    const std::vector<Directive> &directives = checks_.directives;
    for (uint32_t index = 0; index < directives.size(); ++index) {
      const Directive &directive = directives[index];
      if (directive.kind == Kind::Not) {
        nots_.push_back(index);
        continue;
      }
      for (uint32_t count = std::min(directive.count, 2U); count > 0; --count)
        visit(index, Effect::Defines);
      // A NOT is searched after the match, or the group of DAGs, that follows it.
      if (directive.isOrdered() || index + 1 == directives.size() ||
          directives[index + 1].kind != Kind::Dag)
        closeGap();
      if (directive.kind == Kind::Label && checks_.flags.enableVarScope)
        ++scope_;
      if (directive.isOrdered())
        startGap();
    }
    closeGap();
    return std::move(bindings_);
  }

private:
  enum class Effect { Defines, DefinesInNot, None };

  struct Definition {
    Site site;
    uint32_t scope = 0;
    bool inNot = false;
  };

  void startGap() {
    for (uint32_t index = 0; index < checks_.implicitNots.size(); ++index)
      nots_.push_back(checks_.firstImplicitNot() + index);
  }

  void closeGap() {
    for (uint32_t index : nots_)
      visit(index, Effect::DefinesInNot);
    nots_.clear();
  }

  Link::Reach reachOf(const Mention &mention) const {
    const Definition &definition = latest_[mention.variable];
    if (definition.site.pattern == none)
      return Link::Reach::NeverDefined;
    if (definition.inNot)
      return Link::Reach::InNot;
    bool outlivesLabels = mention.global || (checks_.flags.dialect->dropsNumbersOnce &&
                                             isNumeric(mention.variable) && definition.scope > 0);
    return outlivesLabels || definition.scope == scope_ ? Link::Reach::Reaches
                                                        : Link::Reach::OutOfScope;
  }

  void visit(uint32_t pattern, Effect effect) {
    const std::vector<Mention> &mentions = checks_.pattern(pattern).mentions;
    for (uint32_t index = 0; index < mentions.size(); ++index) {
      const Mention &mention = mentions[index];
      if (mention.role == Mention::Role::Use) {
        add({{pattern, index}, latest_[mention.variable].site, reachOf(mention)});
      } else if (mention.role == Mention::Role::BackReference) {
        uint32_t definition = index;
        while (!mentions[definition].defines() || mentions[definition].variable != mention.variable)
          --definition;
        add({{pattern, index}, {pattern, definition}});
      }
    }
    for (uint32_t index = 0; index < mentions.size() && effect != Effect::None; ++index) {
      const Mention &mention = mentions[index];
      if (mention.defines() &&
          (effect == Effect::Defines || reachOf(mention) != Link::Reach::Reaches))
        latest_[mention.variable] = {{pattern, index}, scope_, effect == Effect::DefinesInNot};
    }
  }

  void add(const Link &link) {
    if (link.reach != Link::Reach::Reaches)
      bindings_.unbound.push_back(bindings_.links.size());
    bindings_.links.push_back(link);
  }

  const CheckFile &checks_;
  std::vector<Definition> latest_;
  std::vector<uint32_t> nots_;
  uint32_t scope_ = 0;
  Bindings bindings_;
};

} // namespace

Bindings bind(const CheckFile &checks) { return Binder(checks).run(); }

bool bindAlike(const CheckFile &a, const CheckFile &b) {
  auto sameMention = [](const Mention &x, const Mention &y) {
    return x.variable == y.variable && x.role == y.role;
  };
  auto sameDirective = [&](const Directive &x, const Directive &y) {
    return x.kind == y.kind && x.count == y.count &&
           (x.pattern == y.pattern ||
            std::ranges::equal(x.pattern->mentions, y.pattern->mentions, sameMention));
  };
  return &a == &b || (a.pool == b.pool && a.flags == b.flags &&
                      std::ranges::equal(a.directives, b.directives, sameDirective));
}

} // namespace filecheck
