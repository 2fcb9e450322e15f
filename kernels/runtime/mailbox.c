// The mailbox is one block of mapped host memory, made at its first use.
#include "kernels/runtime/mailbox.h"

#include <pthread.h>

#include "kernels/runtime/device.h"
#include "kernels/runtime/lock.h"

// One mailbox is enough, since every user waits for the same stream.
static pthread_mutex_t taken = PTHREAD_MUTEX_INITIALIZER;
static void *mailbox;

sp_status sp_take_mailbox(void **address) {
  sp_lock(&taken);
  sp_status status = mailbox ? SP_OK : sp_device_pin(&mailbox, SP_MAILBOX_BYTES);
  *address = mailbox;
  if (status != SP_OK) sp_release_mailbox();
  return status;
}

void sp_release_mailbox(void) {
  sp_unlock(&taken);
}
