#include "core/model/document.h"

#include "core/model/bindings.h"
#include "core/syntax/pattern_pool.h"

#include <algorithm>
#include <mutex>

namespace filecheck {
namespace {

bool readsAlike(const CheckFile &checks, const Call &call) {
  return checks.flags == call.flags() && checks.lines == call.checkLines &&
         checks.flags.hasDefaultPrefix() == call.flags().hasDefaultPrefix();
}

// Each keystroke leaves a pattern in the pool, so after many the document starts a new one.
bool isWorthKeeping(PatternPool &pool, const Document &document) {
  constexpr size_t slack = 500;
  size_t live = 0;
  for (size_t call = 0; call < document.calls().size(); ++call)
    if (document.firstCallLike(call) == call)
      live += document.checks(call).directives.size();
  auto lock = pool.lock();
  return pool.patternCount() <= 2 * live + slack;
}

} // namespace

class Document::LazyBindings {
public:
  const Bindings &get(const CheckFile &checks) {
    std::call_once(once_, [&] { bindings_ = bind(checks); });
    return bindings_;
  }

private:
  std::once_flag once_;
  Bindings bindings_;
};

Document::Document(std::shared_ptr<const Text> text, std::vector<Call> calls,
                   const Document *previous)
    : text_(std::move(text)), calls_(std::move(calls)) {
  if (previous &&
      (previous->checks_.empty() || !isWorthKeeping(*previous->checks(0).pool, *previous)))
    previous = nullptr;
  auto pool = previous ? previous->checks(0).pool : std::make_shared<PatternPool>();
  LineChange change;
  if (previous) {
    change = change_ = changeSince(*previous);
    previousText_ = previous->text_;
  }

  for (const Call &call : calls_) {
    auto callIn = [&](const Document &document) {
      auto found = std::ranges::find_if(document.checks_,
                                        [&](auto &checks) { return readsAlike(*checks, call); });
      return found == document.checks_.end() ? none : found - document.checks_.begin();
    };
    // Lines that shift can enter or leave a part of the document.
    bool canReread =
        previous && (change.oldEnd == change.newEnd || call.checkLines == CheckLines());
    if (uint32_t same = callIn(*this); same != none) {
      checks_.push_back(checks_[same]);
      bindings_.push_back(bindings_[same]);
    } else if (uint32_t old = canReread ? callIn(*previous) : none; old != none) {
      checks_.push_back(CheckFile::reread(previous->checks_[old], *text_, change));
      bindings_.push_back(bindAlike(*checks_.back(), previous->checks(old))
                              ? previous->bindings_[old]
                              : std::make_shared<LazyBindings>());
    } else {
      checks_.push_back(CheckFile::read(*text_, call.flags(), call.checkLines, pool));
      bindings_.push_back(std::make_shared<LazyBindings>());
    }
  }
}

LineChange Document::changeSince(const Document &older) const {
  if (older.text_ == text_)
    return {};
  return older.text_ == previousText_.lock() ? change_ : changedLines(older.text(), *text_);
}

const Bindings &Document::bindings(size_t call) const { return bindings_[call]->get(checks(call)); }

std::optional<Location> Document::locate(size_t call, uint32_t pattern, Span span) const {
  const CheckFile &file = checks(call);
  const Flags &flags = calls_[call].flags();
  if (pattern < file.firstImplicitNot())
    return Location{file.directives[pattern].rangeOf(span)};
  if (pattern < file.firstPredefinition())
    return calls_[call].locate(flags.implicitNots[pattern - file.firstImplicitNot()], span);
  return calls_[call].locate(flags.definitions[pattern - file.firstPredefinition()],
                             {span.begin - Predefinition::shift, span.end - Predefinition::shift});
}

size_t Document::firstCallLike(size_t call) const {
  size_t first = 0;
  while (checks_[first] != checks_[call])
    ++first;
  return first;
}

} // namespace filecheck
