#include "core/features/lints/outline.h"

#include <algorithm>
#include <utility>

namespace filecheck::lints {
namespace {

using Kind = Directive::Kind;

void addKinds(const std::vector<Directive> &directives, Outline &outline) {
  uint32_t dags = 0;
  uint32_t nots = 0;
  auto endBlock = [&](uint32_t end) {
    for (uint32_t index = end - nots; index < end; ++index)
      outline.outerNots.push_back(index);
  };
  for (uint32_t index = 0; index < directives.size(); ++index) {
    const Directive &directive = directives[index];
    if (directive.kind == Kind::Label) {
      outline.labels.push_back(index);
      endBlock(index);
    }
    if (directive.isTiedToLine() && dags > 1)
      outline.afterDags.push_back(index);
    dags = directive.kind == Kind::Dag ? dags + 1 : 0;
    nots = directive.kind == Kind::Not ? nots + 1 : 0;
  }
  if (outline.labels.empty() && nots < directives.size())
    for (uint32_t index = 0; directives[index].kind == Kind::Not; ++index)
      outline.outerNots.push_back(index);
  endBlock(directives.size());
}

void addVariables(const CheckFile &checks, const Bindings &bindings, Outline &outline) {
  const std::vector<Directive> &directives = checks.directives;
  // The mentions of all directives are numbered in one row.
  std::vector<uint32_t> firstMention(directives.size() + 1);
  std::vector<uint32_t> blocks(directives.size());
  for (uint32_t index = 0, block = 0; index < directives.size(); ++index) {
    firstMention[index + 1] = firstMention[index] + directives[index].pattern->mentions.size();
    blocks[index] = block += directives[index].kind == Kind::Label;
  }
  auto numberOf = [&](Site site) { return firstMention[site.pattern] + site.mention; };

  std::vector<uint32_t> lastUsedIn(firstMention.back(), none);
  for (const Link &link : bindings.links) {
    if (link.reach != Link::Reach::Reaches || link.definition.pattern >= directives.size() ||
        link.use.pattern >= directives.size())
      continue;
    uint32_t block = blocks[link.use.pattern];
    uint32_t &last = lastUsedIn[numberOf(link.definition)];
    if (block > blocks[link.definition.pattern] && block != last)
      outline.crossings.push_back({link.definition, link.use});
    last = block;
  }

  std::vector<Site> latest(checks.variableLimit);
  auto isUsed = [&](Site site) { return lastUsedIn[numberOf(site)] != none; };
  for (uint32_t index = 0; index < directives.size(); ++index) {
    const std::vector<Mention> &mentions = directives[index].pattern->mentions;
    for (uint32_t at = 0; at < mentions.size() && directives[index].kind != Kind::Not; ++at) {
      if (!mentions[at].defines())
        continue;
      Site second{index, at};
      Site first = std::exchange(latest[mentions[at].variable], second);
      if (first.pattern < index && blocks[first.pattern] == blocks[index] &&
          !(isUsed(first) && isUsed(second)))
        outline.recaptures.push_back({first, second, isUsed(second)});
    }
  }
}

} // namespace

uint32_t Outline::blockOf(uint32_t directive) const {
  return std::ranges::upper_bound(labels, directive) - labels.begin();
}

Outline outlineOf(const CheckFile &checks, const Bindings &bindings) {
  Outline outline;
  addKinds(checks.directives, outline);
  addVariables(checks, bindings, outline);
  return outline;
}

} // namespace filecheck::lints
