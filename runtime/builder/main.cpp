// cutocl-builder, which the runtime starts so that it can build several programs at once.
#include <unistd.h>

#include <thread>

#include <poll.h>

extern "C" void cutoclServeBuilds();

int main() {
  // A build must not outlast the program that it is for.
  std::thread([] {
    pollfd owner = {.fd = STDIN_FILENO, .events = POLLRDHUP};
    while (poll(&owner, 1, -1) < 0) {
    }
    _exit(0);
  }).detach();
  cutoclServeBuilds();
  _exit(0);
}
