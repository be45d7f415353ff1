#include "shell/services.h"

#define SERVICES_KEY "svl-services"

static void
release_services (gpointer services, GObject *session)
{
  g_ptr_array_set_size (services, 0);
}

void
svl_service_attach (SvlSession *session, gpointer object)
{
  GPtrArray *services = g_object_get_data (G_OBJECT (session), SERVICES_KEY);

  /* They go when the session is disposed, while it can still answer them. */
  if (!services) {
    services = g_ptr_array_new_with_free_func (g_object_unref);
    g_object_set_data_full (G_OBJECT (session), SERVICES_KEY, services,
                            (GDestroyNotify) g_ptr_array_unref);
    g_object_weak_ref (G_OBJECT (session), release_services, services);
  }
  g_ptr_array_add (services, g_object_ref (object));
}

gpointer
svl_service_next (SvlSession *session, GType type, guint *cursor)
{
  GPtrArray *services = g_object_get_data (G_OBJECT (session), SERVICES_KEY);

  while (services && *cursor < services->len) {
    gpointer service = g_ptr_array_index (services, (*cursor)++);

    if (G_TYPE_CHECK_INSTANCE_TYPE (service, type))
      return service;
  }
  return NULL;
}

gpointer
svl_service_lookup (SvlSession *session, GType type)
{
  guint cursor = 0;

  return svl_service_next (session, type, &cursor);
}
