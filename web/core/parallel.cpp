// A page has threads only if its server isolates it, so everything runs on the caller's.

#include "core/parallel.hpp"

namespace welkin {

Workers::Workers(int /*threads*/) {}

int Workers::count() const { return 1; }

void Workers::parallel_for(int count, const std::function<void(int)>& body) const {
  for (int i = 0; i < count; ++i) body(i);
}

}  // namespace welkin
