// Takes the programs' place in the installer's test. It prints its arguments in UTF-8, one a line,
// and exits with 3. Given "wait", it then stays until its input is closed.

#include <cstdio>
#include <string_view>

int main(int argc, char** argv) {
    for (int i = 1; i < argc; ++i) std::puts(argv[i]);
    std::fflush(stdout);
    if (argc == 2 && std::string_view(argv[1]) == "wait") std::getchar();
    return 3;
}
