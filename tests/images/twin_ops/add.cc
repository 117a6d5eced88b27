// The two sides have different kinds of std::string, so this needs a twin too.
#include <string>

int Add(const std::string& digits, int number) { return std::stoi(digits) + number; }
