#pragma once

#include <cstddef>
#include <initializer_list>
#include <new>

#include <kiln/detail/config.hpp>

namespace kiln::detail {

/// The part of std::vector that the back end needs. Header-only, each file of a user's compiles forty such types, and
/// with std::vector it takes a third longer in g++. Items must move without throwing.
template <class Item>
class list {
 public:
  using value_type = Item;

  list() = default;

  // Even cold code inlines these, so none is compiled as a function.
  KILN_ALWAYS_INLINE std::size_t size() const { return static_cast<std::size_t>(end_ - begin_); }
  KILN_ALWAYS_INLINE bool empty() const { return begin_ == end_; }
  KILN_ALWAYS_INLINE Item* begin() { return begin_; }
  KILN_ALWAYS_INLINE Item* end() { return end_; }
  KILN_ALWAYS_INLINE const Item* begin() const { return begin_; }
  KILN_ALWAYS_INLINE const Item* end() const { return end_; }
  KILN_ALWAYS_INLINE Item& operator[](std::size_t position) { return begin_[position]; }
  KILN_ALWAYS_INLINE const Item& operator[](std::size_t position) const { return begin_[position]; }
  KILN_ALWAYS_INLINE const Item& front() const { return *begin_; }
  KILN_ALWAYS_INLINE Item& back() { return end_[-1]; }
  KILN_ALWAYS_INLINE const Item& back() const { return end_[-1]; }

  /// The one change that is fast enough for a warm statement. New items are zero.
  void resize(std::size_t count) {
    if (count > static_cast<std::size_t>(limit_ - begin_)) move_to_room_for(count);
    while (size() < count) new (end_++) Item();
    while (size() > count) (--end_)->~Item();
  }

  KILN_COLD explicit list(std::size_t count, const Item& each = Item()) : list() {
    while (size() < count) push_back(each);
  }

  KILN_COLD list(std::initializer_list<Item> items) : list() {
    for (const Item& each : items) push_back(each);
  }

  KILN_COLD list(const list& other) : list() {
    for (const Item& each : other) push_back(each);
  }

  KILN_COLD list(list&& other) noexcept : begin_(other.begin_), end_(other.end_), limit_(other.limit_) {
    other.begin_ = other.end_ = other.limit_ = nullptr;
  }

  KILN_COLD list& operator=(list other) noexcept {
    this->~list();
    return *new (this) list(static_cast<list&&>(other));
  }

  KILN_COLD ~list() {
    while (end_ != begin_) (--end_)->~Item();
    ::operator delete(begin_);
  }

  /// By value, so that it may be given one of its own items.
  KILN_COLD void push_back(Item item) {
    if (end_ == limit_) move_to_room_for(2 * size() + 4);
    new (end_++) Item(static_cast<Item&&>(item));
  }

  KILN_ALWAYS_INLINE void pop_back() { (--end_)->~Item(); }

  KILN_COLD void clear() {
    while (end_ != begin_) (--end_)->~Item();
  }

  /// Later items move down, so `place` is then the next one.
  KILN_COLD void erase(Item* place) {
    for (; place + 1 != end_; ++place) *place = static_cast<Item&&>(place[1]);
    pop_back();
  }

  /// `size()` if there is none.
  KILN_COLD std::size_t position_of(const Item& wanted) const {
    const Item* place = begin_;
    while (place != end_ && !(*place == wanted)) ++place;
    return static_cast<std::size_t>(place - begin_);
  }

  bool contains(const Item& wanted) const { return position_of(wanted) != size(); }

  /// Erases the first item that equals `unwanted`, if there is one.
  void remove(const Item& unwanted) {
    if (Item* const place = begin_ + position_of(unwanted); place != end_) erase(place);
  }

 private:
  KILN_COLD void move_to_room_for(std::size_t count) {
    // NOLINTNEXTLINE(bugprone-sizeof-expression): items may be pointers
    Item* const room = static_cast<Item*>(::operator new(count * sizeof(Item)));
    Item* next = room;
    for (Item* old = begin_; old != end_; ++old) {
      new (next++) Item(static_cast<Item&&>(*old));
      old->~Item();
    }
    ::operator delete(begin_);
    begin_ = room;
    end_ = next;
    limit_ = room + count;
  }

  Item* begin_ = nullptr;
  Item* end_ = nullptr;
  Item* limit_ = nullptr;
};

}  // namespace kiln::detail
