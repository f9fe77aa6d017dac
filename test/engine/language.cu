// RUN: %expect %s --disable unchecked-call,lifetime
// The walk computes what the compiled program would. IS overruns a buffer exactly when its two
// arguments are equal, so a wrong value and a lost one both show as a miss.
#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <memory>
#include <string>
#include <vector>

char *oneByte;
#define IS(actual, wanted) cudaMemset(oneByte, 0, (actual) == (wanted) ? 2 : 1)

struct Shape {
    virtual ~Shape() = default;
    virtual int corners() const { return 0; }
};
struct Square : Shape {
    int corners() const override { return 4; }
};
struct Counted {
    static int alive;
    int value = 3;
    Counted() { alive++; }
    Counted(const Counted &other) : value(other.value + 1) { alive++; }
    ~Counted() { alive--; }
};
int Counted::alive = 10;

static int fallsThrough(int n) {
    int sum = 0;
    switch (n) {
    case 1: sum += 1;
    case 2: sum += 2; break;
    default: sum = -1;
    }
    return sum;
}
static int jumps() {
    int n = 0;
again:
    if (++n == 5) goto done;
    goto again;
done:
    return n;
}
static int next() {
    static int calls = fallsThrough(2);
    return calls++;
}
static int costly(int n) {
    int sum = 0;
    for (int a = 0; a < 40; a++) sum += n > 0 ? costly(n - 1) : rand() % 2 ? a : -a;
    return sum;
}

int main(int argc, char **argv) {
    cudaMalloc(&oneByte, 1);
    IS(0u - 1u, 4294967295u); // expect: memcpy-size
    int seven = 7;
    IS((unsigned char)(seven * 40), 24); // expect: memcpy-size
    IS((int)ceil(seven / 2.0) + (int)ceil(seven / 2), 7); // expect: memcpy-size
    IS(fallsThrough(1) * 10 + fallsThrough(9), 29); // expect: memcpy-size
    IS(jumps(), 5); // expect: memcpy-size
    next();
    IS(next(), 3); // expect: memcpy-size

    std::unique_ptr<Shape> shape = std::make_unique<Square>();
    IS(shape->corners(), 4); // expect: memcpy-size
    {
        Counted many[2], copy = many[0];
        IS(Counted::alive * copy.value, 52); // expect: memcpy-size
    }
    IS(Counted::alive, 10); // expect: memcpy-size

    std::function<int(int)> add = [&seven, k = 2](int n) { return seven += n + k; };
    add(1);
    IS(seven, 10); // expect: memcpy-size
    auto [low, high] = std::array<int, 2>{3, 8}.size() == 2 ? dim3(3, 8).y > 4 ? int2{3, 8} : int2{} : int2{};
    IS(high - low, 5); // expect: memcpy-size

    int2 second = (seven++, int2{seven, 2});
    IS(second.x, 11); // expect: memcpy-size
    int2 last = ({ int2 pair{4, 5}; pair; });
    IS(last.y, 5); // expect: memcpy-size
    IS(std::clamp(seven, 1, 4) + std::clamp(seven, 20, 30), 24); // expect: memcpy-size
    IS(int(std::log(seven * 3.0) / std::log(2.0)), 5); // expect: memcpy-size

    std::vector<int> numbers = {1, 2, 3};
    numbers.push_back(4);
    int sum = 0;
    for (int number : numbers) sum += number;
    IS(sum, 10); // expect: memcpy-size
    char word[] = "cuda";
    IS(std::string(word).size() + strlen(word) + sizeof word, 13); // expect: memcpy-size

    // A long loop, and a call that is too costly to follow, forget only what they change.
    int kept[2] = {5, 6};
    for (long i = 0; i < 1000000000; i++) kept[1] += costly(3);
    IS(kept[0], 5); // expect: memcpy-size
    IS(kept[1], 6);

    // The program's defaults survive a loop over its arguments.
    int size = 42;
    for (int i = 1; i < argc; i++)
        if (!strcmp(argv[i], "-n")) size = atoi(argv[++i]);
    IS(size, 42); // expect: memcpy-size
}
