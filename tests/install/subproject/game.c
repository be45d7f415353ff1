/* The least that a game does: it saves to the file that is its argument, and loads that back. */

#include <saveloupe/saveloupe.h>

typedef struct {
  gint32 gold;
} Hero;

static const SvlMember hero_members[] = {
  SVL_MEMBER_NUMBER (Hero, gold, SVL_TYPE_INT32, 0),
  SVL_MEMBER_END,
};

int
main (int argc, char **argv)
{
  Hero hero = { 125 };
  g_autoptr (SvlStore) store = svl_store_new ();
  g_autoptr (SvlSave) save = NULL;
  g_autoptr (SvlLoad) load = NULL;

  svl_store_add (store, &(SvlSerializer){
                          .name = "hero", .version = 1, .members = hero_members, .data = &hero });
  save = svl_save_new (store, argv[argc - 1], NULL);
  if (!svl_save_finish (save, NULL))
    return 1;

  hero.gold = 0;
  load = svl_load_new (store, argv[argc - 1], NULL);
  while (svl_load_step (load, NULL) == SVL_STATUS_RUNNING)
    continue;
  return hero.gold == 125 ? 0 : 1;
}
