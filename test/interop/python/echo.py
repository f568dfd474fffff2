from a2a.server.agent_execution import AgentExecutor
from a2a.server.tasks import TaskUpdater


class Echo(AgentExecutor):
    """The executor for both SDK versions, which differ only in the three constructors passed in."""

    def __init__(self, reply, new_message, new_task, new_part):
        self.reply = reply
        self.new_message = new_message
        self.new_task = new_task
        self.new_part = new_part

    async def execute(self, context, event_queue):
        text = context.get_user_input()
        if self.reply == "error":
            raise RuntimeError("The model is unavailable")
        if self.reply == "message":
            await event_queue.enqueue_event(self.new_message(text))
            return
        task = context.current_task or self.new_task(context.message)
        await event_queue.enqueue_event(task)
        updater = TaskUpdater(event_queue, task.id, task.context_id)
        await updater.add_artifact([self.new_part(text)])
        await updater.complete()

    async def cancel(self, context, event_queue):
        await TaskUpdater(event_queue, context.task_id, context.context_id).cancel()
