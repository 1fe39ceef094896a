#pragma once

namespace warren {

/// The base of classes that are used through a pointer: destroyed virtually, and never sliced by a copy.
class Interface {
public:
    Interface() = default;
    Interface(const Interface&) = delete;
    Interface(Interface&&) = delete;
    Interface& operator=(const Interface&) = delete;
    Interface& operator=(Interface&&) = delete;
    virtual ~Interface() = default;
};

}  // namespace warren
