import { asObject } from '../../json/values.js';
import { isFitForPaging, taskListOf } from '../../protocol/lists.js';
import { replyOf } from '../../protocol/reply.js';
import type { Reply } from '../../protocol/types.js';
import { describeCall } from '../endpoint/describe.js';
import { conformanceRule, expectOf, isTelling } from './checks.js';

function isNewestFirst(tasks: Reply[]): boolean {
  const times = tasks.map(({ timestamp }) => Date.parse(timestamp ?? ''));
  return !times.some((time, index) => time < (times[index + 1] ?? NaN));
}

/** The list of the tasks in our own context. */
export const listRules = [
  conformanceRule({
    id: 'conformance-list',
    severity: 'warning',
    spec: '3.1.4',
    summary: 'ListTasks is missing or wrong',
    explanation:
      'We list the context of our own message. Tasks of other contexts in the result are a warning; a refusal, or a result without nextPageToken, is info.',
    fix: 'Filter by contextId and by caller, leave out artifacts unless asked, and always send nextPageToken.',
    check({ conformance, turn, dialect }) {
      const call = conformance?.list;
      if (!isTelling(call)) return [];
      if (call.outcome.kind !== 'result')
        return [{ code: 'refused', text: `listing tasks gets ${describeCall(call)}`, call, isHarmless: true }];
      const hasPageToken = 'nextPageToken' in asObject(call.outcome.result);
      const { tasks } = taskListOf(call);
      const contextId = replyOf(turn.last)?.contextId;
      return [
        ...expectOf(
          'other-context',
          call,
          () => tasks.some((task) => task.contextId !== contextId) && 'the list of one context has tasks of others',
        ),
        ...expectOf(
          'artifacts',
          call,
          () => tasks.some((task) => task.hasArtifacts) && 'the list has artifacts that were not asked for',
          true,
        ),
        ...expectOf(
          'page-token',
          call,
          () => dialect.binding !== 'GRPC' && !hasPageToken && 'the list has no nextPageToken',
          true,
        ),
      ];
    },
  }),
  conformanceRule({
    id: 'conformance-list-paging',
    severity: 'warning',
    spec: '3.1.4',
    summary: 'A task list is out of order, or cannot be paged',
    explanation:
      'Our own context holds two tasks or more. We list them together, and then in pages of one. A caller that pages through a wrong list misses tasks or sees them twice.',
    fix: 'Sort by the status timestamp, newest first. Return at most pageSize tasks, with a nextPageToken that leads to the rest.',
    untested: 'the agent did not list two tasks of our context',
    check({ conformance = {}, turn }) {
      const { list, 'first-page': firstPage, 'second-page': secondPage } = conformance;
      if (!isFitForPaging(list, replyOf(turn.last)?.contextId)) return [];
      const [first, second] = [taskListOf(firstPage), taskListOf(secondPage)];
      return [
        ...expectOf('order', list, () => !isNewestFirst(taskListOf(list).tasks) && 'the list is not newest first'),
        ...expectOf('first-page', firstPage, (call) => {
          if (call.outcome.kind !== 'result') return `a page of one task gets ${describeCall(call)}`;
          if (first.tasks.length !== 1) return `pageSize 1 returns ${first.tasks.length} tasks`;
          return !first.pageToken && 'the first of several pages has no nextPageToken';
        }),
        ...expectOf('second-page', secondPage, (call) => {
          if (call.outcome.kind !== 'result') return `the second page gets ${describeCall(call)}`;
          if (second.tasks.length === 0) return 'the second page lacks the remaining task';
          return (
            second.tasks.some(({ taskId }) => taskId === first.tasks[0]?.taskId) && 'the second page repeats the first'
          );
        }),
      ];
    },
  }),
];
