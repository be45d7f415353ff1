// The same as subproject/game.c, as C++ would write it.

#include <memory>

#include <saveloupe/saveloupe.h>

struct Hero {
  gint32 gold;
};

static const SvlMember hero_members[] = {
  SVL_MEMBER_NUMBER (Hero, gold, SVL_TYPE_INT32, 0),
  SVL_MEMBER_END,
};

template <typename T> using Owned = std::unique_ptr<T, void (*) (T *)>;

int
main (int argc, char **argv)
{
  Hero hero{ 125 };
  Owned<SvlStore> store (svl_store_new (), svl_store_free);
  SvlSerializer serializer{};
  SvlSaveOptions options{};

  serializer.name = "hero";
  serializer.version = 1;
  serializer.members = hero_members;
  serializer.data = &hero;
  svl_store_add (store.get (), &serializer);

  options.format = SVL_SAVE_FORMAT_BINARY;
  Owned<SvlSave> save (svl_save_new (store.get (), argv[argc - 1], &options), svl_save_free);
  if (!svl_save_finish (save.get (), nullptr))
    return 1;

  hero.gold = 0;
  Owned<SvlLoad> load (svl_load_new (store.get (), argv[argc - 1], nullptr), svl_load_free);
  while (svl_load_step (load.get (), nullptr) == SVL_STATUS_RUNNING)
    continue;
  return hero.gold == 125 ? 0 : 1;
}
